from tests.support.routes import ANYONE, NOBODY, PLAYERS

# The club is open, and none of the five roles is in it. test_clubs.py tries a private one.
ROUTES = [
    ("GET", ANYONE, """
        /previews/clubs/<club_id>.png
        /clubs/<club_id>/calendar.ics /clubs /clubs/<club_id> /clubs/<club_id>/members /api/v1/clubs
        /api/v1/clubs/<club_id> /api/v1/clubs/<club_id>/members /invitations/<code>"""),
    ("GET", NOBODY, """
        /clubs/<club_id>/settings /clubs/<club_id>/roster /api/v1/clubs/<club_id>/roster
        /api/v1/clubs/<club_id>/requests"""),
    ("POST", ANYONE, "/clubs /clubs/<club_id> /invitations/<code>"),
    ("POST", PLAYERS, """
        /clubs/<club_id>/leave /api/v1/clubs /api/v1/clubs/<club_id>/join
        /api/v1/clubs/<club_id>/leave"""),
    ("POST", NOBODY, """
        /clubs/<club_id>/members /clubs/<club_id>/settings /api/v1/clubs/<club_id>
        /api/v1/clubs/<club_id>/invite /api/v1/clubs/<club_id>/members/<player_id>
        /clubs/<club_id>/roster /api/v1/clubs/<club_id>/roster"""),
]  # fmt: skip
