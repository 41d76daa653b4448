"""Whether the database can be reached, and would take a move."""

import time

from psycopg_pool import PoolTimeout

from games.store.models import Snapshot
from games.store.threads import OUTAGES

# After this the site counts as well again, or a proxy would never send it a move to try.
_FAILURE_COUNTS_FOR_S = 10
# Long enough to turn away all who queued behind the request that waited in vain.
_SILENCE_COUNTS_FOR_S = 0.5

_failed_at: float | None = None
_silent_until = 0.0


def note_outage(error: Exception) -> None:
    global _silent_until
    if isinstance(error.__cause__, PoolTimeout):
        _silent_until = time.monotonic() + _SILENCE_COUNTS_FOR_S


def is_out_of_reach() -> bool:
    return time.monotonic() < _silent_until


def note_write(*, stored: bool) -> None:
    """Only a real write finds out that the disk is full."""
    global _failed_at
    _failed_at = None if stored else time.monotonic()


def is_writable() -> bool:
    if (failed_at := _failed_at) and time.monotonic() < failed_at + _FAILURE_COUNTS_FOR_S:
        return False
    try:
        # It matches no row, but a database that is down, locked or read-only still refuses it.
        Snapshot.objects.filter(game_id="").update(seq=0)
    except OUTAGES as error:
        note_outage(error)
        return False
    return True
