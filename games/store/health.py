"""Whether the database would take a move."""

from games.store.models import Snapshot
from games.store.threads import OUTAGES


def is_writable() -> bool:
    try:
        # It matches no row, but a database that is down, locked or read-only still refuses it.
        Snapshot.objects.filter(game_id="").update(seq=0)
    except OUTAGES:
        return False
    return True
