from tests.support.routes import ANYONE, PLAYERS, STAFF

ROUTES = [
    ("GET", ANYONE, "/games/<game_id>/report"),
    ("POST", ANYONE, "/games/<game_id>/report"),
    ("POST", PLAYERS, "/api/v1/games/<game_id>/reports"),
    ("POST", STAFF, """
        /admin/results/result/<game_id>/unseal/ /admin/results/result/<game_id>/verify/"""),
    *((method, ANYONE, """
        /report/<player_id> /clubs/<club_id>/report /races/<race_id>/report
        /leagues/<league_id>/report
        /tournaments/<tournament_id>/report""") for method in ("GET", "POST")),
    ("POST", PLAYERS, """
        /api/v1/players/<player_id>/reports /api/v1/clubs/<club_id>/reports
        /api/v1/leagues/<league_id>/reports
        /api/v1/races/<race_id>/reports /api/v1/tournaments/<tournament_id>/reports"""),
]  # fmt: skip
