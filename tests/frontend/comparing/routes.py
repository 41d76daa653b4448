from tests.support.routes import NOBODY

# Both games are on the deal of today's daily, which is sealed to all five roles.
ROUTES = [
    ("GET", NOBODY, """
        /compare/<game_id>/<other_id> /games/<game_id>/compare
        /api/v1/games/<game_id>/compare/<other_id>"""),
]  # fmt: skip
