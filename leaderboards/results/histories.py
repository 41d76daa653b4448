"""What the ratings of races and of puzzles share: each depends on all that came before it.

So a change is followed by computing everything from its time on, with no lock, and then writing
what differs. A player's rows are written together, so their rating reads as the old or the new one.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from datetime import UTC, datetime
from typing import TypeVar

from games.infra.background import short_transaction, stopping
from games.jobs.queue import waiting
from games.jobs.running import in_place_of

T = TypeVar("T", bound=Sized)

BEGINNING = datetime(1970, 1, 1, tzinfo=UTC)
_ROWS_PER_TRANSACTION = 500


def earliest(details: Iterable[str]) -> datetime:
    """Of the times in some jobs' details. A job without one is for the whole history."""
    return min(datetime.fromisoformat(detail) if detail else BEGINNING for detail in details)


def write_by_player(changes: Mapping[str, T], write: Callable[[dict[str, T]], None]) -> bool:
    """In short transactions. Returns false if the server is stopping, and some are not written."""
    batch: dict[str, T] = {}
    for count, (player_id, rows) in enumerate(changes.items(), 1):
        batch[player_id] = rows
        if count == len(changes) or sum(map(len, batch.values())) >= _ROWS_PER_TRANSACTION:
            if stopping.is_set():
                return False
            with short_transaction():
                write(batch)
            batch = {}
    return True


def wrongly_rated(kind: str, rate_all: Callable[[], Mapping[str, datetime]]) -> Sequence[str]:
    """Rate everything again, and return the players with a change that no job would have made.

    `rate_all` returns the time of each player's first row that changed.
    """
    with in_place_of(kind) as taken_over:
        changed = rate_all()
        queued = [*taken_over, *waiting(kind).filter(tries=0).values_list("detail", flat=True)]
    return [player for player, at in changed.items() if not queued or at < earliest(queued)]
