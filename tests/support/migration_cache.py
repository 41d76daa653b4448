"""Migrating takes longer than most tests, so a new database is kept until a migration changes."""

from functools import cache
from hashlib import sha256
from importlib.metadata import version

from filelock import FileLock

from tests.support.programs import ROOT

_FOLDER = ROOT / ".migration_cache"
_PACKAGES = ("config", "games", "leaderboards")
_SOURCES = ("migrations/*.py", "apps.py", "triggers.py", "settings.py")


def cached_file(suffix, write):
    """`write` is given a path, if no worker and no earlier run has made the file."""
    _FOLDER.mkdir(exist_ok=True)
    file = _FOLDER / f"{_fingerprint()}.{suffix}"
    with FileLock(_FOLDER / f"{suffix}-lock"):
        if not file.exists():
            for outdated in _FOLDER.glob(f"*.{suffix}"):
                outdated.unlink()
            write(draft := _FOLDER / f"draft.{suffix}")
            draft.rename(file)
    return file


@cache
def _fingerprint():
    digest = sha256(f"{version('django')} {version('django-allauth')}".encode())
    patterns = (f"{package}/**/{source}" for package in _PACKAGES for source in _SOURCES)
    for path in sorted(path for pattern in patterns for path in ROOT.glob(pattern)):
        digest.update(bytes(path.relative_to(ROOT)) + path.read_bytes())
    return digest.hexdigest()[:16]
