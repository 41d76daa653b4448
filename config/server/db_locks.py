"""Locks that coordinate the processes on one database.

They are lock files beside a SQLite database, and advisory locks in PostgreSQL.
"""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Event, Thread
from typing import Any

from django.db import OperationalError, connection
from filelock import FileLock, ReadWriteLock, Timeout

# On some systems psycopg has no driver to load. A site on SQLite does not need it.
with suppress(ImportError):
    import psycopg

logger = logging.getLogger(__name__)

_MIGRATION_LOCK_ID = int.from_bytes(b"FreeCell")
_SERVER_LOCK_ID = _MIGRATION_LOCK_ID + 1
# Long enough for the lock of a process that was just killed to be released.
_LOCK_TIMEOUT_S = 3
_CHECK_INTERVAL_S = 1


class DatabaseInUse(Exception):
    """Another process is serving this database."""


@contextmanager
def server_lock(*, shared: bool) -> Iterator[None]:
    """Many processes can hold it shared, or one exclusively. Raises `DatabaseInUse`."""
    with (_file_lock if connection.vendor == "sqlite" else _advisory_lock)(shared):
        yield


@contextmanager
def migration_lock() -> Iterator[None]:
    """Waits until no other process is migrating."""
    if connection.vendor == "sqlite":
        with FileLock(_lock_file("migrating")):
            yield
        return
    with connection.wrap_database_errors, direct_connection() as session:
        session.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK_ID])
        yield


def direct_connection() -> "psycopg.Connection[Any]":
    """Bypasses the pool, which reports a wrong address or password only as a timeout."""
    with connection.wrap_database_errors:
        return psycopg.connect(**connection.get_connection_params(), autocommit=True)


def _lock_file(purpose: str) -> str:
    return f"{connection.settings_dict['NAME']}.{purpose}.lock"


@contextmanager
def _file_lock(shared: bool) -> Iterator[None]:
    lock = ReadWriteLock(_lock_file("serving"))
    with ExitStack() as held:
        try:
            held.enter_context((lock.read_lock if shared else lock.write_lock)(_LOCK_TIMEOUT_S))
        except Timeout:
            raise DatabaseInUse from None
        yield


@contextmanager
def _advisory_lock(shared: bool) -> Iterator[None]:
    released = Event()
    session = _connect_and_lock(shared)
    Thread(target=_keep_locked, args=(session, shared, released), daemon=True).start()
    try:
        yield
    finally:
        released.set()


def _keep_locked(session: "psycopg.Connection[Any]", shared: bool, released: Event) -> None:
    """Take the lock again after PostgreSQL restarts, which drops its advisory locks."""
    while not released.wait(_CHECK_INTERVAL_S):
        with suppress(OperationalError), connection.wrap_database_errors:
            try:
                session = _connect_and_lock(shared) if session.closed else session
                session.execute("SELECT 1")
            except DatabaseInUse:
                logger.error("Another process is serving this database, and not both have Redis")
    session.close()


def _connect_and_lock(shared: bool) -> "psycopg.Connection[Any]":
    function = "pg_advisory_lock_shared" if shared else "pg_advisory_lock"
    with connection.wrap_database_errors, ExitStack() as on_failure:
        session = on_failure.enter_context(direct_connection())
        session.execute(f"SET lock_timeout = '{_LOCK_TIMEOUT_S}s'")
        try:
            session.execute(f"SELECT {function}(%s)", [_SERVER_LOCK_ID])
        except psycopg.errors.LockNotAvailable:
            raise DatabaseInUse from None
        on_failure.pop_all()
    return session
