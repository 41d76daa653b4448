from tests.support.routes import ANYONE, PLAYERS

ROUTES = [
    ("GET", ANYONE, """
        /puzzles /puzzles/daily /puzzles/<puzzle_id> /previews/puzzles/<puzzle_id>.png
        /api/v1/puzzles/daily /api/v1/puzzles/<puzzle_id>"""),
    ("GET", PLAYERS, "/puzzles/<puzzle_id>/rating"),
    ("POST", ANYONE, "/puzzles /puzzles/<puzzle_id>"),
    ("POST", PLAYERS, "/api/v1/puzzles/next /api/v1/puzzles/<puzzle_id>/tries"),
]  # fmt: skip
