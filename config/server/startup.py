"""What a server does before it listens, while other processes may be starting too."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core import checks
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from config import env
from config.checks import NEEDS_REDIS
from config.management.upgrading import upgrade_database
from config.server.db_locks import DatabaseInUse, migration_lock, server_lock
from games import backups
from games.players.models import Player
from games.site.current import site_settings
from games.solver.compiled import IS_COMPILED

logger = logging.getLogger(__name__)


class SiteIsLost(Exception):
    """The database is new and empty, although the backups show that there was a site."""

    def __init__(self, newest_of_each: list[backups.Backup]) -> None:
        self.backups = newest_of_each


@contextmanager
def ready_to_serve() -> Iterator[bool]:
    """Run the checks, lock the database and migrate it. Yields whether the site has an admin.

    Raises `ImproperlyConfigured` or `SiteIsLost`.
    """
    for message in checks.run_checks():
        if message.is_serious():
            raise _as_error(message)
    try:
        with server_lock(shared=bool(settings.REDIS_URL)):
            with migration_lock(on_wait=_say_waiting):
                upgrade_database()
            # Missing tables would be no sign of it, because Compose migrates in a step of its own.
            if lost := backups.of_lost_sites():
                raise SiteIsLost(lost)
            has_admin = Player.objects.filter(is_superuser=True, is_active=True).exists()
            # Error pages show them too, when the database may be down.
            site_settings()
            connection.close()
            _log_warnings()
            yield has_admin
    except DatabaseInUse:
        raise _as_error(NEEDS_REDIS, "Another process is serving this database. ") from None


def _say_waiting() -> None:
    print("Waiting for another process to upgrade the database", flush=True)


def _log_warnings() -> None:
    for name, nearest in env.unknown_variables().items():
        logger.warning("%s is not a setting, and has no effect. The nearest is %s", name, nearest)
    # An installer hides what a build prints, so this is the first that the operator hears of it.
    if not IS_COMPILED:
        logger.warning(
            "The solver is not compiled, so hints and new deals are 50 to 100 times slower. "
            "Install a C compiler and Python's headers, and then this program again"
        )


def _as_error(message: checks.CheckMessage, prefix: str = "") -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{prefix}{message.msg}. {message.hint} ({message.id})")
