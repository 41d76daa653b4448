"""The dailies of a month."""

from datetime import date
from typing import NamedTuple

from games.daily.days import days_of
from games.daily.models import Daily
from leaderboards.boards.models import DaySummary
from leaderboards.moderation.effects import void_days


class Day(NamedTuple):
    daily: Daily
    tally: DaySummary
    void: bool


def dailies_of(month: date) -> list[Day]:
    """The latest first. A day on which nobody came has no daily."""
    days, void = days_of(month), void_days()
    tallies = DaySummary.objects.select_related("leader__player").in_bulk(set(days) - void)
    return [
        Day(daily, tallies.get(daily.date) or DaySummary(), daily.date in void)
        for daily in Daily.objects.filter(date__in=days).order_by("-date")
    ]
