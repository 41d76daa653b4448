"""Throw-away sites for benchmarks, on each database."""

import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager

from tests.support import services
from tests.support.programs import ROOT
from tests.support.site import Site

DATABASES = ("PostgreSQL", "SQLite")


@contextmanager
def sites_on(database):
    """Yields a maker of sites that are not started yet, each with a database of its own.

    Its keywords are the site's settings.
    """
    with ExitStack() as stack:
        if database == "PostgreSQL":
            server, broker = map(stack.enter_context, (services.PostgreSQL(), services.Redis()))

        def new_folder():
            return stack.enter_context(tempfile.TemporaryDirectory())

        def new_site(command=None, **more):
            settings = {
                "FREECELL_RATE_LIMITS": "off",
                "DJANGO_SETTINGS_MODULE": "config.settings",
                "PYTHONPATH": str(ROOT),
            }
            if database == "PostgreSQL":
                settings |= {"DATABASE_URL": server.new_database(), "REDIS_URL": broker.url}
            return Site(new_folder(), command, cwd=ROOT, first_start=True, **settings | more)

        yield new_site


def fill(site, what):
    """Runs the `filling` module on the site's database, and returns what it prints."""
    command = [sys.executable, "-m", "tests.benchmarks.filling", what]
    return subprocess.check_output(command, env=site.environment, cwd=site.cwd)
