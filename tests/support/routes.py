import re
from importlib import import_module

from django.urls import URLResolver, get_resolver

from tests.support.programs import ROOT

ROLES = ["visitor", "guest", "other", "moderator", "admin"]
ANYONE, PLAYERS, STAFF, ADMIN, NOBODY = (set(ROLES[at:]) for at in (0, 1, 3, 4, 5))


def routes_of_features():
    """Each is a method, the roles that it admits, and the patterns of some URLs."""
    for path in sorted((ROOT / "tests/frontend").glob("*/routes.py")):
        yield from import_module(f"tests.frontend.{path.parent.name}.routes").ROUTES


def addresses(patterns=None, prefix="/"):
    """Every URL that the site has, as a pattern."""
    for pattern in patterns or get_resolver().url_patterns:
        if isinstance(pattern, URLResolver):
            yield from addresses(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield re.sub(r"<\w+:", "<", prefix + str(pattern.pattern))
