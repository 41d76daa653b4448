"""Locks by which the processes on one database know of each other."""

import logging
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from threading import Event, Thread
from typing import Any

import psycopg
from django.db import connection
from filelock import FileLock, ReadWriteLock, Timeout

logger = logging.getLogger(__name__)

_MIGRATING = int.from_bytes(b"FreeCell")
_SERVING = _MIGRATING + 1
# Long enough for the lock of a process that was just killed to be let go.
_PATIENCE_S = 3
_LOOK_EVERY_S = 1


class Claimed(Exception):
    """Another process serves this database."""


@contextmanager
def claim_database(*, shared: bool) -> Iterator[None]:
    """Alone, or with others who share. Raises `Claimed`."""
    with ExitStack() as held:
        try:
            held.enter_context(_file_claim(shared) if _is_sqlite() else _session_claim(shared))
        except (Timeout, psycopg.errors.LockNotAvailable):
            raise Claimed from None
        yield


@contextmanager
def turn_to_migrate() -> Iterator[None]:
    if _is_sqlite():
        with FileLock(_lock_file("migrating")):
            yield
        return
    with own_session() as session:
        session.execute("SELECT pg_advisory_lock(%s)", [_MIGRATING])
        yield


def own_session() -> psycopg.Connection[Any]:
    """Not from the pool, which answers a wrong address or password with only a time-out."""
    return psycopg.connect(**connection.get_connection_params(), autocommit=True)


def _is_sqlite() -> bool:
    return connection.vendor == "sqlite"


def _lock_file(purpose: str) -> str:
    return f"{connection.settings_dict['NAME']}.{purpose}.lock"


def _file_claim(shared: bool) -> AbstractContextManager[None]:
    lock = ReadWriteLock(_lock_file("serving"))
    return lock.read_lock(_PATIENCE_S) if shared else lock.write_lock(_PATIENCE_S)


@contextmanager
def _session_claim(shared: bool) -> Iterator[None]:
    done = Event()
    Thread(target=_keep, args=(_locked_session(shared), shared, done), daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _keep(session: psycopg.Connection[Any], shared: bool, done: Event) -> None:
    """PostgreSQL forgets its locks when it restarts."""
    while not done.wait(_LOOK_EVERY_S):
        with suppress(psycopg.OperationalError):
            try:
                session = _locked_session(shared) if session.closed else session
                session.execute("SELECT 1")
            except psycopg.errors.LockNotAvailable:
                logger.error("Another process serves this database, and one of us has no Redis")
    session.close()


def _locked_session(shared: bool) -> psycopg.Connection[Any]:
    with ExitStack() as on_failure:
        session = on_failure.enter_context(own_session())
        session.execute(f"SET lock_timeout = '{_PATIENCE_S}s'")
        session.execute(f"SELECT pg_advisory_lock{'_shared' if shared else ''}(%s)", [_SERVING])
        on_failure.pop_all()
    return session
