"""Ending a match's race once one player has solved its deal, so that nobody waits for the other."""

from datetime import timedelta

from django.utils import timezone

from games.competitions.entry import stop_games
from games.competitions.models import StopCause
from games.jobs.queue import enqueue
from games.knockouts.changes import ADVANCE
from games.knockouts.models import Match
from games.log import Status
from games.outages.heartbeat import confirmed_now, outage_is_unrecorded
from games.play.lifecycle import EXPIRY_GRACE
from games.races.models import Race
from leaderboards.moderation.effects import is_removed
from leaderboards.results.models import Result

_ASK_AGAIN = timedelta(seconds=1)


def end_if_won(match: Match, race: Race) -> None:
    """A held win ends it too: if a ruling strikes that win, the other game takes the deal as it is.

    After an outage it runs on, since a faster win may not have reached the server yet.
    """
    wins = Result.objects.filter(game__competition=race, status=Status.WON).select_related("game")
    win = wins.annotate(removed=is_removed()).filter(removed=False).order_by("time_ms").first()
    if win is None or race.outage_ms:
        return
    # A move that arrived before the win may still be on its way to the database.
    is_settled = confirmed_now() >= win.game.instant(win.time_ms) + EXPIRY_GRACE
    if is_settled and not outage_is_unrecorded():
        stop_games(race.games.all(), StopCause.CANCELLED)
    else:
        enqueue(
            ADVANCE, match.knockout_id, detail=str(match.number), due_at=timezone.now() + _ASK_AGAIN
        )
