"""The version of the static files, which is part of their address.

Versioning the folder instead of each file needs no `collectstatic` and no rewriting of the
modules' relative imports, and still lets browsers keep every file for good.
"""

from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import frontend


def static_version() -> str:
    digest = sha256(version("django").encode())
    root = Path(frontend.__file__).with_name("static")
    for path in sorted(root.rglob("*.*")):
        digest.update(path.relative_to(root).as_posix().encode())
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
