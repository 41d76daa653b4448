from tests.support.routes import ANYONE, NOBODY, PLAYERS

ROUTES = [
    ("GET", ANYONE, "/inbox /notices /stop-mail/<code>"),
    ("GET", PLAYERS, "/inbox/mail /api/v1/me/inbox /api/v1/me/mail"),
    ("GET", NOBODY, "/clubs/<club_id>/announcements /api/v1/clubs/<club_id>/announcements"),
    ("POST", ANYONE, "/stop-mail/<code>"),
    ("POST", PLAYERS, "/inbox /inbox/mail /api/v1/me/inbox/read /api/v1/me/mail"),
    ("POST", NOBODY, """
        /clubs/<club_id>/announcements /api/v1/clubs/<club_id>/announcements
        /api/v1/clubs/<club_id>/announcements/<announcement_id>/delete"""),
]  # fmt: skip
