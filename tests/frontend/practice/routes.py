from tests.support.routes import ANYONE

ROUTES = [
    ("GET", ANYONE, """
        /deals /deals/<deal> /deals/<deal>/facts /api/v1/deals/<deal>
        /api/v1/players/<player_id>/deals /positions"""),
    ("POST", ANYONE, "/positions /deals/<deal>"),
]  # fmt: skip
