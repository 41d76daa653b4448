"""Whether a race's order rests on a time that a racer's own clock gave."""

import json
from collections.abc import Sequence

from games.log.events import received_ms
from games.store.reading import stored_logs
from leaderboards.results.models import Finish
from leaderboards.scoring.orders import order_is_in_doubt


def is_decided_in_outage(finishes: Sequence[Finish]) -> bool:
    """Only winners are placed by time, so only their logs are read."""
    logs = stored_logs([finish.game_id for finish in finishes if finish.won])
    wins = [json.loads(last) for stored in logs.values() for last in stored.texts()[-1:]]
    return order_is_in_doubt([(win["at_ms"], received_ms(win)) for win in wins])
