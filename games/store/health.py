"""Whether the database would take a move."""

import time

from games.store.models import Snapshot
from games.store.threads import OUTAGES

# After this the site counts as well again, or a proxy would never send it a move to try.
_FAILURE_COUNTS_FOR_S = 10

_failed_at: float | None = None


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
    except OUTAGES:
        return False
    return True
