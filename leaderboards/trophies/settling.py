"""Declaring a day or a month settled, once, when it is over and its results are in."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.dispatch import Signal
from django.utils import timezone

from games.daily.days import end_of
from games.daily.models import OVERTIME, Attempt, Daily
from games.jobs.handlers import Work
from games.jobs.queue import enqueue, waiting
from games.outages.heartbeat import confirmed_now
from games.store.appending import RECORD_RESULT
from leaderboards.boards.club_podiums import SETTLING
from leaderboards.boards.sync_entries import SUMMARIZE_DAY
from leaderboards.results.changes import RANK_PLAYER
from leaderboards.trophies.awarding import award, trophies_of
from leaderboards.trophies.periods import TrophyPeriod

SETTLE = "settle_period"
"""Its key is the period's."""

day_settled = Signal()
"""Sent once with the `day`, in the transaction that first awards its trophies.

Moves wait for that transaction, so a receiver should only queue a job.
"""
month_settled = Signal()
"""The same with the `month`, which is its first day."""

_LOOK_AGAIN_AFTER = timedelta(seconds=5)


class FinalRank(NamedTuple):
    player_id: str
    rank: int
    out_of: int
    has_trophy: bool


def schedule_settling(instance: Daily, created: bool, **_: object) -> None:
    """A month's job comes with its first daily."""
    if created:
        day, month = TrophyPeriod(instance.date), TrophyPeriod.month_of(instance.date)
        has_begun = month.dailies().exclude(pk=instance.pk).exists()
        for period in [day] if has_begun else [day, month]:
            enqueue(SETTLE, period.key, due_at=end_of(period.day) + OVERTIME + SETTLING)


def settle(work: Work) -> datetime | None:
    period = TrophyPeriod.from_key(work.key)
    if confirmed_now() < (deadline := period.deadline()):
        # An outage has put the deadline off, or may be about to.
        return max(deadline, timezone.now()) + SETTLING
    if _awaits_results(period):
        return timezone.now() + _LOOK_AGAIN_AFTER
    award(period)
    if period.monthly:
        month_settled.send(TrophyPeriod, month=period.day.replace(day=1))
    else:
        day_settled.send(TrophyPeriod, day=period.day)
    return None


def final_ranks_of_day(day: date) -> Iterator[FinalRank]:
    """Every winner of a settled daily, by time. Bots come last, ranked among themselves."""
    return _final_ranks(TrophyPeriod(day))


def podium_of_month(month: date) -> list[FinalRank]:
    """Those who have a trophy for a settled month."""
    return [one for one in _final_ranks(TrophyPeriod.month_of(month)) if one.has_trophy]


def _final_ranks(period: TrophyPeriod) -> Iterator[FinalRank]:
    awarded = set(trophies_of(period).values_list("player", flat=True))
    for board in period.leaderboards():
        player_ids = list(board.entries().values_list("player", flat=True))
        for rank, player_id in enumerate(player_ids, 1):
            yield FinalRank(player_id, rank, len(player_ids), player_id in awarded)


def _awaits_results(period: TrophyPeriod) -> bool:
    """The checks follow a result's path, so one that moves on in between is still found."""
    days = list(period.dailies().values_list("date", flat=True))
    attempts = Attempt.objects.filter(daily__in=days)
    return (
        attempts.filter(game__in=waiting(RECORD_RESULT).values("key")).exists()
        or attempts.filter(player__in=waiting(RANK_PLAYER).values("key")).exists()
        or waiting(SUMMARIZE_DAY).filter(key__in=map(str, days)).exists()
    )
