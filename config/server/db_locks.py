"""Locks that coordinate the processes on one database.

They are lock files beside a SQLite database, and advisory locks in PostgreSQL. Each of those
belongs to a transaction that stays open. A session's lock would outlive its process behind
PgBouncer, which hands the session on to other clients.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial
from itertools import count
from threading import Event, Thread
from typing import Any

from django.db import DatabaseError, connection
from filelock import ReadWriteLock, Timeout

# On some systems psycopg has no driver to load. A site on SQLite does not need it.
with suppress(ImportError):
    import psycopg

    Session = psycopg.Connection[Any]

logger = logging.getLogger(__name__)

_LOCK_IDS = {"migrating": int.from_bytes(b"FreeCell"), "serving": int.from_bytes(b"FreeCell") + 1}
# Long enough for the lock of a process that was just killed to be released.
_LOCK_TIMEOUT_S = 3
_CHECK_INTERVAL_S = 1


class DatabaseInUse(Exception):
    """Another process holds the lock."""


def server_lock(*, shared: bool) -> AbstractContextManager[None]:
    """Many processes can hold it shared, or one exclusively. Raises `DatabaseInUse`."""
    return _lock("serving", shared)


@contextmanager
def migration_lock(on_wait: Callable[[], None]) -> Iterator[None]:
    """Waits until no other process is migrating, and calls `on_wait` once if that takes long."""
    with ExitStack() as held:
        for tries in count():
            with suppress(DatabaseInUse):
                held.enter_context(_lock("migrating", shared=False))
                break
            if tries == 0:
                on_wait()
        yield


def direct_connection() -> "Session":
    """Bypasses the pool, which reports a wrong address or password only as a timeout."""
    with connection.wrap_database_errors:
        return psycopg.connect(**connection.get_connection_params(), autocommit=True)


def _lock(purpose: str, shared: bool) -> AbstractContextManager[None]:
    return (_file_lock if connection.vendor == "sqlite" else _advisory_lock)(purpose, shared)


@contextmanager
def _file_lock(purpose: str, shared: bool) -> Iterator[None]:
    lock = ReadWriteLock(f"{connection.settings_dict['NAME']}.{purpose}.lock")
    with ExitStack() as held:
        try:
            held.enter_context((lock.read_lock if shared else lock.write_lock)(_LOCK_TIMEOUT_S))
        except Timeout:
            raise DatabaseInUse from None
        yield


@contextmanager
def _advisory_lock(purpose: str, shared: bool) -> Iterator[None]:
    released, take = Event(), partial(_connect_and_lock, purpose, shared)
    Thread(target=_keep_locked, args=(take(), take, released), daemon=True).start()
    try:
        yield
    finally:
        released.set()


def _keep_locked(session: "Session", take: "Callable[[], Session]", released: Event) -> None:
    """Take the lock again after PostgreSQL restarts, which drops its advisory locks."""
    while not released.wait(_CHECK_INTERVAL_S):
        with suppress(DatabaseError), connection.wrap_database_errors:
            try:
                session = take() if session.closed else session
                session.execute("SELECT 1")
            except DatabaseInUse:
                logger.error("Another process is serving this database, and not both have Redis")
            except psycopg.Error:
                # Any error ends the transaction, and the lock with it.
                session.close()
    session.close()


def _connect_and_lock(purpose: str, shared: bool) -> "Session":
    function = "pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock"
    with connection.wrap_database_errors, ExitStack() as on_failure:
        session = on_failure.enter_context(direct_connection())
        # At this level, and with no parameters to bind, the transaction keeps no snapshot between
        # its statements. So it never holds back VACUUM.
        session.execute("BEGIN ISOLATION LEVEL READ COMMITTED")
        session.execute(f"SET LOCAL lock_timeout = '{_LOCK_TIMEOUT_S}s'")
        try:
            session.execute(f"SELECT {function}({_LOCK_IDS[purpose]})")
        except psycopg.errors.LockNotAvailable:
            raise DatabaseInUse from None
        on_failure.pop_all()
    return session
