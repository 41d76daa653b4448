"""What a server does before it listens, while other processes may be starting too."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import psycopg
from django.conf import settings
from django.core import checks
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection
from filelock import FileLock, Timeout

from config.checks import NEEDS_REDIS

_MIGRATING = int.from_bytes(b"FreeCell")
_SERVING = _MIGRATING + 1
# Long enough for the lock of a process that was just killed to be let go.
_PATIENCE_S = 3


@contextmanager
def ready_to_serve() -> Iterator[None]:
    """Checks and migrates. Raises `ImproperlyConfigured`."""
    for message in checks.run_checks():
        if message.is_serious():
            raise _failed(message)
    with _place_among_processes():
        with _one_at_a_time():
            call_command("migrate", interactive=False, verbosity=0)
        connection.close()
        yield


@contextmanager
def _place_among_processes() -> Iterator[None]:
    """A process with no Redis must have the database to itself, and holds a lock that says so."""
    with ExitStack() as held:
        try:
            if connection.vendor == "sqlite":
                held.enter_context(_file_lock("serving").acquire(timeout=_PATIENCE_S))
                if settings.REDIS_URL:
                    held.close()
            else:
                session = held.enter_context(_own_session())
                session.execute(f"SET lock_timeout = '{_PATIENCE_S}s'")
                mode = "_shared" if settings.REDIS_URL else ""
                session.execute(f"SELECT pg_advisory_lock{mode}(%s)", [_SERVING])
        except (Timeout, psycopg.errors.LockNotAvailable):
            raise _failed(NEEDS_REDIS, "Another process serves this database. ") from None
        yield


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with _file_lock("migrating"):
            yield
        return
    with _own_session() as session:
        session.execute("SELECT pg_advisory_lock(%s)", [_MIGRATING])
        yield


def _file_lock(purpose: str) -> FileLock:
    return FileLock(f"{connection.settings_dict['NAME']}.{purpose}.lock")


def _own_session() -> psycopg.Connection[Any]:
    """Not from the pool, which answers a wrong address or password with only a time-out."""
    return psycopg.connect(**connection.get_connection_params(), autocommit=True)


def _failed(message: checks.CheckMessage, finding: str = "") -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{finding}{message.msg}. {message.hint} ({message.id})")
