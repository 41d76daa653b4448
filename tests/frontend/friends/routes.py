from tests.support.routes import ANYONE, PLAYERS

ROUTES = [
    ("GET", ANYONE, "/players"),
    ("GET", PLAYERS, """
        /api/v1/me/following /api/v1/me/blocked /api/v1/players/<player_id>/head-to-head"""),
    ("POST", ANYONE, "/friends/<player_id>/follow"),
    ("POST", PLAYERS, """
        /friends/<player_id>/unfollow /friends/<player_id>/block /friends/<player_id>/unblock
        /api/v1/players/<player_id>/follow /api/v1/players/<player_id>/unfollow
        /api/v1/players/<player_id>/block /api/v1/players/<player_id>/unblock"""),
]  # fmt: skip
