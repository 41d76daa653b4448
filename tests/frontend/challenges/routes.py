from tests.support.routes import ANYONE, NOBODY, PLAYERS

# The challenge is another player's link, which nobody has taken up. Other tests try a taken one.
ROUTES = [
    ("GET", ANYONE, """
        /challenges /challenges/new /challenges/<challenge_id> /challenges/<challenge_id>/play
        /previews/challenges/<challenge_id>.png"""),
    ("GET", PLAYERS, "/api/v1/challenges /api/v1/challenges/<challenge_id>"),
    ("POST", ANYONE, "/challenges/new /challenges/<challenge_id>/play"),
    ("POST", PLAYERS, "/api/v1/challenges /api/v1/challenges/<challenge_id>/next"),
    ("POST", NOBODY, """
        /challenges/<challenge_id>/decline /challenges/<challenge_id>/rematch
        /api/v1/challenges/<challenge_id>/decline /api/v1/challenges/<challenge_id>/rematch"""),
]  # fmt: skip
