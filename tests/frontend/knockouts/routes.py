from tests.support.routes import ANYONE, NOBODY, PLAYERS, STAFF

# The knockout is an open club's, and none of the roles is in it.
ROUTES = [
    ("GET", ANYONE, """
        /knockouts /knockouts/new /knockouts/<knockout_id> /knockouts/<knockout_id>/broadcast
        /knockouts/<knockout_id>/matches/<number> /knockouts/<knockout_id>/report
        /api/v1/knockouts /api/v1/knockouts/<knockout_id>
        /api/v1/knockouts/<knockout_id>/matches/<number>"""),
    ("GET", STAFF, "/knockouts/<knockout_id>/evidence"),
    ("POST", PLAYERS, "/api/v1/knockouts /api/v1/knockouts/<knockout_id>/reports"),
    ("POST", NOBODY, """
        /knockouts/<knockout_id>/leave /knockouts/<knockout_id>/cancel
        /knockouts/<knockout_id>/matches/<number>/manage /knockouts/<knockout_id>/evidence
        /api/v1/knockouts/<knockout_id>/leave /api/v1/knockouts/<knockout_id>/cancel
        /api/v1/knockouts/<knockout_id>/remove /api/v1/knockouts/<knockout_id>/matches/<number>/live
        /api/v1/knockouts/<knockout_id>/matches/<number>/extend
        /api/v1/knockouts/<knockout_id>/matches/<number>/award"""),
]  # fmt: skip
