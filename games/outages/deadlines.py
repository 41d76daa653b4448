"""Putting off the deadlines of running games. Each engine chooses which of its games get this."""

from django.db.models import F, QuerySet

from games.log import Status
from games.outages.models import Outage
from games.store.models import Game


def put_off_games(games: QuerySet[Game], outage: Outage) -> int:
    """Returns how many of them were running, with a deadline that the outage covers."""
    covered = games.filter(outage.covering("fixed_deadline"), snapshot__status=Status.PLAYING)
    return covered.update(
        fixed_deadline=F("fixed_deadline") + (outage.reconnected_at - outage.began_at)
    )
