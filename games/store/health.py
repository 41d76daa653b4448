"""Whether the database can be reached, and would store a move."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from games.infra.db_threads import OUTAGES
from games.store.models import Event, Snapshot

# A commit that takes longer than this means that the writer is stuck.
WRITE_TIMEOUT_S = 5
_LOCK_TIMEOUT_S = 2
# A failed write is forgotten after this. Otherwise the health check would keep failing, a proxy
# would send this server no more moves, and no write could ever clear the failure.
_REMEMBER_FAILURE_S = 10
# Long enough to refuse the requests that queued behind the one that timed out.
_FAIL_FAST_S = 0.5

_write_started_at: float | None = None
_write_failed_at: float | None = None
_fail_fast_until = 0.0


def is_pool_timeout(error: Exception) -> bool:
    """Whether a Django error means that PostgreSQL's pool had no connection to give."""
    if connection.vendor != "postgresql":
        return False
    # Imported here because a site on SQLite runs without a working psycopg.
    from psycopg_pool import PoolTimeout

    return isinstance(error.__cause__, PoolTimeout)


def note_outage(error: Exception) -> None:
    global _fail_fast_until
    if is_pool_timeout(error):
        _fail_fast_until = time.monotonic() + _FAIL_FAST_S


def is_unreachable() -> bool:
    return time.monotonic() < _fail_fast_until


@contextmanager
def watch_write() -> Iterator[None]:
    """Wraps each of the writer's commits. Only a real write finds a full disk or a locked row."""
    global _write_started_at, _write_failed_at
    _write_started_at = time.monotonic()
    try:
        yield
    except OUTAGES:
        _write_failed_at = time.monotonic()
        raise
    else:
        _write_failed_at = None
    finally:
        _write_started_at = None


def is_writable() -> bool:
    now, started_at, failed_at = time.monotonic(), _write_started_at, _write_failed_at
    if started_at and now > started_at + WRITE_TIMEOUT_S:
        return False
    if failed_at and now < failed_at + _REMEMBER_FAILURE_S:
        return False
    try:
        _try_a_write()
    except OUTAGES as error:
        note_outage(error)
        return False
    return True


def _try_a_write() -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # An INSERT takes the same lock. It blocks no other writer.
            cursor.execute(f"SET LOCAL lock_timeout = '{_LOCK_TIMEOUT_S}s'")
            cursor.execute(f"LOCK {Event._meta.db_table} IN ROW EXCLUSIVE MODE")
        # This matches no row, but a database that is down, locked or read-only still refuses it.
        Snapshot.objects.filter(game_id="").update(seq=0)
