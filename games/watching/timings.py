"""Where the time of a stored game went, allowing for the site's outages."""

from games.log.timing import Span, Timing, timing_of
from games.outages.models import Outage
from games.store.models import Game
from games.store.summaries import VerifiedLog


def timing_of_game(game: Game, verified: VerifiedLog) -> Timing:
    events, state = verified.history
    outages = Outage.objects.filter(
        ended_at__gt=game.started_at, began_at__lt=game.instant(state.at_ms)
    )
    spans = (
        Span(game.clock_ms(one.began_at), game.clock_ms(one.reconnected_at)) for one in outages
    )
    return timing_of(events, verified.summary.kept_seqs, spans)
