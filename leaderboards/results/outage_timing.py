"""Whether a race's order rests on a time that a racer's own clock gave."""

from collections.abc import Sequence

from django.db.models import F

from games.log.events import received_ms
from games.store.models import Event
from games.store.reading import decode_events
from leaderboards.results.models import Finish
from leaderboards.scoring.orders import order_is_in_doubt


def is_decided_in_outage(finishes: Sequence[Finish]) -> bool:
    """Only winners are placed by time, so only their last events are read."""
    won = [finish.game_id for finish in finishes if finish.won]
    last_events = Event.objects.filter(game__in=won, seq=F("game__snapshot__seq"))
    wins = decode_events(last_events.values_list("body", flat=True))
    return order_is_in_doubt([(win["at_ms"], received_ms(win)) for win in wins])
