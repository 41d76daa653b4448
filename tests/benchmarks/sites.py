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
    """Yields a maker of sites that are not started yet, each with a database of its own."""
    with ExitStack() as stack:
        if database == "PostgreSQL":
            server, broker = map(stack.enter_context, (services.PostgreSQL(), services.Redis()))

        def new_site(command=None):
            settings = {"FREECELL_RATE_LIMITS": "off", "DJANGO_SETTINGS_MODULE": "config.settings"}
            if database == "PostgreSQL":
                settings |= {"DATABASE_URL": server.new_database(), "REDIS_URL": broker.url}
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            return Site(folder, command, cwd=ROOT, first_start=True, **settings)

        yield new_site


def fill(site, what):
    command = [sys.executable, "-m", "tests.benchmarks.filling", what]
    options = {"env": site.environment, "cwd": ROOT, "stdout": subprocess.PIPE, "check": True}
    return subprocess.run(command, **options).stdout
