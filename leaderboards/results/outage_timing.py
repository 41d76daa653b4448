"""Whether a race's order rests on a time that a racer's own clock gave."""

from collections.abc import Sequence

from games.log.events import received_ms
from games.store.reading import decode_events, logs_of
from leaderboards.results.models import Finish
from leaderboards.scoring.orders import order_is_in_doubt


def is_decided_in_outage(finishes: Sequence[Finish]) -> bool:
    """Only winners are placed by time, so only their logs are read."""
    logs = logs_of([finish.game_id for finish in finishes if finish.won])
    wins = decode_events(texts[-1] for texts in logs.values() if texts)
    return order_is_in_doubt([(win["at_ms"], received_ms(win)) for win in wins])
