"""Throw-away sites for benchmarks, on each database."""

import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager

from tests.support import services
from tests.support.programs import ROOT
from tests.support.site import Site

DATABASES = ("PostgreSQL", "SQLite")
RELEASE = "0d6211f"


@contextmanager
def sites_on(database):
    """Yields a maker of sites that are not started yet, each with a database of its own.

    With `released`, a site runs the code of the first release. Other keywords are its settings.
    """
    with ExitStack() as stack:
        if database == "PostgreSQL":
            server, broker = map(stack.enter_context, (services.PostgreSQL(), services.Redis()))

        def new_folder():
            return stack.enter_context(tempfile.TemporaryDirectory())

        def new_site(command=None, *, released=False, **more):
            code = _unpack_release(new_folder()) if released else ROOT
            settings = {
                "FREECELL_RATE_LIMITS": "off",
                "DJANGO_SETTINGS_MODULE": "config.settings",
                "PYTHONPATH": str(code),
            }
            if database == "PostgreSQL":
                settings |= {"DATABASE_URL": server.new_database(), "REDIS_URL": broker.url}
            return Site(new_folder(), command, cwd=code, first_start=True, **settings | more)

        yield new_site


def _unpack_release(folder):
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def fill(site, what):
    """Runs the `filling` module of the code that the site runs, and returns what it prints."""
    command = [sys.executable, "-m", "tests.benchmarks.filling", what]
    return subprocess.check_output(command, env=site.environment, cwd=site.cwd)
