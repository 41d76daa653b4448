from tests.support.routes import ANYONE

ROUTES = [
    ("GET", ANYONE, "/fair-play /how-to-play /learn"),
]  # fmt: skip
