from tests.support.routes import ANYONE

ROUTES = [
    ("GET", ANYONE, "/ /api/v1/site"),
]  # fmt: skip
