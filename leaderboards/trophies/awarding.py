"""Keeping the trophies of days and months in line with their leaderboards.

A trophy takes one of the first three ranks, ahead of somebody else who played.
"""

from collections.abc import Iterator
from datetime import date

from django.db import transaction
from django.db.models import QuerySet

from games.daily.days import today
from games.jobs.handlers import Work
from games.jobs.queue import enqueue
from games.outages.heartbeat import confirmed_now
from leaderboards.placings.engines import PODIUM_RANKS
from leaderboards.scoring.orders import Order
from leaderboards.trophies.models import Trophy
from leaderboards.trophies.periods import TrophyPeriod

AWARD = "award_trophies"
"""The job that follows a change to a day or a month that is over. Its key is the period's."""


def queue_awards(day: date, **_: object) -> None:
    changed = TrophyPeriod(day), TrophyPeriod.month_of(day)
    enqueue(AWARD, *(period.key for period in changed if period.day < today()))


def award_again(work: Work) -> None:
    award(TrophyPeriod.from_key(work.key))


@transaction.atomic
def award(period: TrophyPeriod) -> bool:
    """Returns whether the stored trophies had to change. It reads only the leaders' rows."""
    # Without a lock, a podium that was read earlier could be written later.
    period.dailies().select_for_update(no_key=True).first()
    podium = dict(_podium(period)) if period.deadline() <= confirmed_now() else {}
    if dict(trophies_of(period).values_list("player", "rank")) == podium:
        return False
    trophies_of(period).delete()
    Trophy.objects.bulk_create(
        Trophy(player_id=player_id, day=period.day, monthly=period.monthly, rank=rank)
        for player_id, rank in podium.items()
    )
    return True


def trophies_of(period: TrophyPeriod) -> QuerySet[Trophy]:
    return Trophy.objects.filter(day=period.day, monthly=period.monthly)


def _podium(period: TrophyPeriod) -> Iterator[tuple[str, int]]:
    # A daily's leaderboard by score also lists those who lost.
    for ranked, played in zip(period.leaderboards(), period.leaderboards(Order.SCORE), strict=True):
        places = max(0, len(played.page(PODIUM_RANKS + 1)) - 1)
        for row in ranked.page(places):
            yield row.result.player_id, row.rank
