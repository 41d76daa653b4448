from tests.support.routes import ANYONE, NOBODY

ROUTES = [
    ("GET", ANYONE, """
        /daily/<date> /archive /archive/<month> /deals/<deal>/leaderboard /leaderboards
        /leaderboards/solo /leaderboards/season /leaderboards/season/<month> /leaderboards/streaks
        /leaderboards/ratings /api/v1/daily/<date>/leaderboard /api/v1/deals/<deal>/leaderboard
        /api/v1/leaderboards/solo /api/v1/leaderboards/streaks /api/v1/leaderboards/season/<month>
        /api/v1/leaderboards/ratings /api/v1/archive/<month>"""),
    ("GET", NOBODY, "/daily/<date>/practice"),
]  # fmt: skip
