from tests.support.routes import NOBODY, STAFF

# The game is on today's daily, which is sealed to the moderators too. The events are another's.
ROUTES = [
    ("GET", STAFF, """
        /podiums /daily/<date>/evidence /tournaments/<tournament_id>/evidence
        /races/<race_id>/evidence"""),
    ("GET", NOBODY, "/games/<game_id>/in-step"),
    ("POST", NOBODY, "/tournaments/<tournament_id>/evidence"),
]  # fmt: skip
