from tests.support.routes import ANYONE

ROUTES = [
    ("GET", ANYONE, "/solo"),
    ("POST", ANYONE, "/solo"),
]  # fmt: skip
