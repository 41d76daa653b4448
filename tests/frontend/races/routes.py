from tests.support.routes import ANYONE, NOBODY, PLAYERS

# The room is another player's.
ROUTES = [
    ("GET", ANYONE, """
        /races /races/<race_id> /api/v1/races/<race_id> /api/v1/races /api/v1/races/<race_id>/paces
        /previews/races/<race_id>.png"""),
    ("POST", ANYONE, "/races /races/now /races/computer /races/<race_id>/action"),
    ("POST", PLAYERS, """
        /api/v1/races /api/v1/races/now /api/v1/races/<race_id>/join
        /api/v1/races/<race_id>/leave"""),
    ("POST", NOBODY, """
        /api/v1/races/<race_id>/start /api/v1/races/<race_id>/rematch
        /api/v1/races/<race_id>/remove /api/v1/races/<race_id>/host"""),
]  # fmt: skip
