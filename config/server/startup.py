"""What a server does before it listens, while other processes may be starting too."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core import checks
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection

from config.checks import NEEDS_REDIS
from config.server.db_locks import DatabaseInUse, migration_lock, server_lock


@contextmanager
def ready_to_serve() -> Iterator[None]:
    """Run the checks, lock the database and migrate it. Raises `ImproperlyConfigured`."""
    for message in checks.run_checks():
        if message.is_serious():
            raise _as_error(message)
    try:
        with server_lock(shared=bool(settings.REDIS_URL)):
            with migration_lock():
                call_command("migrate", interactive=False, verbosity=0)
            connection.close()
            yield
    except DatabaseInUse:
        raise _as_error(NEEDS_REDIS, "Another process is serving this database. ") from None


def _as_error(message: checks.CheckMessage, prefix: str = "") -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{prefix}{message.msg}. {message.hint} ({message.id})")
