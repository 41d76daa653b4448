from tests.support.routes import ANYONE

ROUTES = [
    ("GET", ANYONE, "/"),
]  # fmt: skip
