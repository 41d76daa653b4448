"""Hashes of what is installed. Unlike the package's version, they change with every edit."""

import os
from collections.abc import Iterable
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from games.compiled import UNITS

_ROOT = Path(__file__).parents[1]
_PACKAGES = ("config", "frontend", "games", "leaderboards")
# The cache holds pickles of their objects.
_PICKLED_LIBRARIES = ("django", "django-ninja", "pydantic")


def of_static_files() -> str:
    """For their URL, so that browsers can cache them for a year.

    With one version for the whole folder, there is no `collectstatic`, and the relative imports
    in JavaScript modules need no rewriting.
    """
    return _digest([version("django"), version("django-allauth")], ["frontend/static"])


def of_cached_values(database: str, secret_key: str) -> str:
    """For the cache's keys, so that nothing is read that another site or version has cached.

    It covers all that a cached page or object can depend on, besides the data.
    """
    options = [f"{name}={value}" for name, value in os.environ.items() if _is_site_wide(name)]
    libraries = map(version, _PICKLED_LIBRARIES)
    # A pickle names the compiled module of its class.
    compiled = [unit.name for unit in UNITS if unit.find()]
    return _digest([database, secret_key, *sorted(options), *libraries, *compiled], _PACKAGES)


def _is_site_wide(variable: str) -> bool:
    return variable.startswith("FREECELL_") and not variable.endswith("_DIR")


def _digest(texts: Iterable[str], folders: Iterable[str]) -> str:
    digest = sha256(repr([*texts]).encode())
    for folder in folders:
        for path in sorted((_ROOT / folder).rglob("*.*")):
            if path.is_file() and path.parent.name != "__pycache__":
                digest.update(path.relative_to(_ROOT).as_posix().encode())
                digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
