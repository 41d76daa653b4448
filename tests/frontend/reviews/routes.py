from tests.support.routes import ANYONE, NOBODY

# The game is another player's ended daily, which is sealed to all five roles.
ROUTES = [
    ("GET", ANYONE, "/solutions"),
    ("GET", NOBODY, """
        /daily/<date>/solution /games/<game_id>/review /games/<game_id>/solution
        /api/v1/games/<game_id>/review /api/v1/games/<game_id>/time"""),
    ("POST", ANYONE, "/solutions"),
]  # fmt: skip
