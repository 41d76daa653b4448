from tests.support.routes import ANYONE

# test_analysis.py tries sealed positions.
ROUTES = [
    ("GET", ANYONE, "/analysis"),
    ("POST", ANYONE, "/analysis /api/v1/analysis"),
]  # fmt: skip
