"""The product's settings, cut off from the developer's own data and services."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="freecell-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

for _name in list(os.environ):
    if _name.startswith("FREECELL_") or _name in ("REDIS_URL", "SECRET_KEY", "EMAIL_URL"):
        del os.environ[_name]
os.environ["FREECELL_DATA_DIR"] = _folder
# Tests play at inhuman speed.
os.environ["FREECELL_REVIEW_PACE"] = "0"
os.environ["FREECELL_DEAL_STOCK"] = "0"
os.environ["FREECELL_PUZZLE_STOCK"] = "0"
os.environ["FREECELL_BACKUPS"] = "off"
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, since threads do not share an in-memory database as processes share a real one.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
else:
    # If that database is migrated, the tests need not wait for their own to be.
    DATABASES["default"]["TEST"] = {"TEMPLATE": DATABASES["default"]["NAME"]}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each test client would list every static file before its first request.
WHITENOISE_AUTOREFRESH = True
