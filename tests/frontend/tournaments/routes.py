from tests.support.routes import ANYONE, NOBODY, PLAYERS

# The tournament is another player's, and is running. Other tests try blind and private ones.
ROUTES = [
    ("GET", ANYONE, """
        /previews/tournaments/<tournament_id>.png /tournaments /tournaments/new
        /tournaments/<tournament_id> /tournaments/<tournament_id>/play
        /tournaments/<tournament_id>/screen /tournaments/<tournament_id>/calendar.ics
        /series/<series_id> /api/v1/tournaments /api/v1/tournaments/<tournament_id>
        /api/v1/tournaments/<tournament_id>/standings
        /api/v1/tournaments/<tournament_id>/archive"""),
    ("GET", NOBODY, "/tournaments/<tournament_id>/edit /tournaments/<tournament_id>/manage"),
    ("POST", ANYONE, """
        /tournaments/new /tournaments/<tournament_id> /tournaments/<tournament_id>/play"""),
    ("POST", PLAYERS, """
        /tournaments/<tournament_id>/leave /api/v1/tournaments
        /api/v1/tournaments/<tournament_id>/join /api/v1/tournaments/<tournament_id>/leave
        /api/v1/tournaments/<tournament_id>/next"""),
    ("POST", NOBODY, """
        /tournaments/<tournament_id>/edit /tournaments/<tournament_id>/manage /series/<series_id>
        /api/v1/tournaments/<tournament_id>/edit /api/v1/tournaments/<tournament_id>/extend
        /api/v1/tournaments/<tournament_id>/cancel /api/v1/tournaments/<tournament_id>/remove"""),
]  # fmt: skip
