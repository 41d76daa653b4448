from tests.support.routes import ANYONE, PLAYERS

ROUTES = [
    ("GET", ANYONE, """
        /players/<name> /api/v1/players/<player_id> /api/v1/players/<player_id>/games"""),
    ("GET", PLAYERS, "/api/v1/me"),
]  # fmt: skip
