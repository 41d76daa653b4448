from tests.support.routes import ANYONE, NOBODY, PLAYERS

# The game is another player's ended daily, which is sealed to all five roles.
ROUTES = [
    ("GET", ANYONE, """
        /games/<game_id> /api/v1/games/<game_id> /api/v1/games/<game_id>/ghosts /api/v1/variants
        /previews/games/<game_id>.png"""),
    ("GET", NOBODY, """
        /games/<game_id>/result /games/<game_id>/verdict /api/v1/games/<game_id>/log
        /api/v1/games/<game_id>/notation"""),
    ("POST", PLAYERS, "/api/v1/games"),
]  # fmt: skip
