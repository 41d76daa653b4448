from tests.support.routes import ANYONE, PLAYERS

ROUTES = [
    ("GET", ANYONE, "/account /sign-in /password /password/<uidb64>/<token>"),
    ("GET", PLAYERS, "/api/v1/me/data"),
    ("POST", PLAYERS, "/api/v1/me/tokens /account"),
    ("POST", ANYONE, "/sign-in /password /api/v1/players"),
]  # fmt: skip
