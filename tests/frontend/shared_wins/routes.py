from tests.support.routes import ANYONE, NOBODY

# The win is on today's daily, which is sealed to all five roles. Its page says when it opens.
ROUTES = [
    ("GET", ANYONE, "/beat/<game_id> /previews/beat/<game_id>.png"),
    ("POST", NOBODY, "/beat/<game_id>"),
]  # fmt: skip
