from tests.support.routes import ANYONE

ROUTES = [("GET", ANYONE, "/about /rules /terms /privacy /logo-<size>.png /colours.css")]
