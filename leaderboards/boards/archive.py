"""The dailies of a month."""

from datetime import date
from typing import NamedTuple

from games.daily.days import days_of
from games.daily.models import Daily
from leaderboards.boards.models import DaySummary
from leaderboards.moderation.effects import voided_days


class Day(NamedTuple):
    daily: Daily
    summary: DaySummary
    voided: bool


def dailies_of(month: date) -> list[Day]:
    """The latest first. A day on which nobody visited has no daily."""
    days, voided = days_of(month), voided_days()
    summaries = DaySummary.objects.select_related("leader__player").in_bulk(set(days) - voided)
    return [
        Day(daily, summaries.get(daily.date) or DaySummary(), daily.date in voided)
        for daily in Daily.objects.filter(date__in=days).order_by("-date")
    ]
