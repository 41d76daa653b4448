from tests.support.routes import ADMIN, ANYONE, PLAYERS, STAFF

ROUTES = [
    ("GET", ANYONE, "/games/<game_id>/report /notices"),
    ("POST", ANYONE, "/games/<game_id>/report"),
    ("POST", PLAYERS, "/notices /api/v1/games/<game_id>/reports"),
    ("POST", STAFF, """
        /admin/results/result/<game_id>/unseal/ /admin/results/result/<game_id>/verify/"""),
    ("GET", ADMIN, "/admin/players/player/<id>/password/"),
]  # fmt: skip
