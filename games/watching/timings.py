"""Where the time of a stored game went, allowing for the site's outages."""

from games.log.timing import Span, Timing, timing_of
from games.outages.models import Outage
from games.store.models import Game
from games.store.summaries import VerifiedLog


def timing_of_game(game: Game, verified: VerifiedLog) -> Timing:
    events, state = verified.history
    # After a pause, the game's clock no longer says when an outage was.
    first_pause = (event["at_ms"] for event in events if event["type"] == "paused")
    until = game.instant(next(first_pause, state.at_ms))
    outages = Outage.objects.filter(ended_at__gt=game.started_at, began_at__lt=until)
    spans = (
        Span(game.clock_ms(one.began_at), game.clock_ms(min(one.reconnected_at, until)))
        for one in outages
    )
    return timing_of(events, verified.summary.kept_seqs, spans)
