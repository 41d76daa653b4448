from tests.support.routes import ANYONE, NOBODY, PLAYERS

ROUTES = [
    ("GET", ANYONE, "/daily /daily/attempt /api/v1/daily /previews/daily/<date>.png"),
    ("GET", ANYONE, "/api/v1/daily/<date>/archive"),
    ("GET", NOBODY, "/api/v1/daily/<date>/solution"),
    ("POST", ANYONE, "/daily/attempt"),
    ("POST", PLAYERS, "/api/v1/daily/attempt"),
]  # fmt: skip
