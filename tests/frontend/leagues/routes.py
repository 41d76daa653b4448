from tests.support.routes import ANYONE, NOBODY

# The league is that of another player's open club. Other tests try a private one.
ROUTES = [
    ("GET", ANYONE, """
        /leagues /leagues/new /leagues/<league_id> /api/v1/leagues /api/v1/leagues/<league_id>
        /api/v1/leagues/<league_id>/standings"""),
    ("POST", ANYONE, "/leagues/new"),
    *((method, NOBODY, """
        /leagues/<league_id>/manage /leagues/<league_id>/players /leagues/<league_id>/next
        /leagues/<league_id>/rounds/<number>""") for method in ("GET", "POST")),
    ("GET", NOBODY, """
        /api/v1/leagues/<league_id>/players /api/v1/leagues/<league_id>/rounds/<number>/absent"""),
    ("POST", NOBODY, """
        /api/v1/leagues /api/v1/leagues/<league_id>/edit /api/v1/leagues/<league_id>/cancel
        /api/v1/leagues/<league_id>/next-season /api/v1/leagues/<league_id>/divisions
        /api/v1/leagues/<league_id>/handicaps /api/v1/leagues/<league_id>/rounds/<number>/move
        /api/v1/leagues/<league_id>/rounds/<number>/cancel
        /api/v1/leagues/<league_id>/rounds/<number>/remind"""),
]  # fmt: skip
