from tests.support.routes import ADMIN

ROUTES = [("POST", ADMIN, "/back-up")]
