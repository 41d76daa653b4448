from tests.support.routes import ANYONE

ROUTES = [
    ("GET", ANYONE, "/watch"),
]  # fmt: skip
