"""Past dailies, each with its summary."""

from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet

from games.daily.days import days_of
from games.daily.models import Daily
from games.outages.heartbeat import confirmed_now
from leaderboards.boards.models import DaySummary
from leaderboards.moderation.effects import voided_days


class Day(NamedTuple):
    daily: Daily
    summary: DaySummary
    voided: bool


def dailies_of(month: date) -> list[Day]:
    """The latest first. A day on which nobody visited has no daily."""
    return _summarised(Daily.objects.filter(date__in=days_of(month)).order_by("-date"))


def latest_open_dailies(limit: int) -> list[Day]:
    """Those whose seal has been lifted for everyone, the latest first."""
    over = Daily.objects.exclude(Daily.is_sealed_at(confirmed_now()))
    return _summarised(over.order_by("-date")[:limit])


def _summarised(dailies: QuerySet[Daily]) -> list[Day]:
    days, voided = {daily.date for daily in dailies}, voided_days()
    summaries = DaySummary.objects.select_related("leader__player").in_bulk(days - voided)
    return [
        Day(daily, summaries.get(daily.date) or DaySummary(), daily.date in voided)
        for daily in dailies
    ]
