"""A name for what this server sends to browsers, so that they can tell when it has changed."""

from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from django.conf import settings

_FRONTEND = Path(__file__).parents[1]


@cache
def release() -> str:
    """A hash of the version, the static files, and the code, templates and texts of the pages."""
    digest = sha256(f"{version('freecell-arena')} {settings.STATIC_URL}".encode())
    for path in sorted(_FRONTEND.rglob("*.*")):
        if path.suffix in (".html", ".po", ".py"):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
