"""How many people play, counted from the games that they finish. Bots are left out of players."""

import time
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils.formats import date_format

from frontend.pages import charts
from games.daily.days import end_of, today
from leaderboards.results.models import Result

_DAYS_PLOTTED, _DAYS_IN_WEEK = 30, 7
# A small site's figures are always fresh, and a large one's take a small share of its time.
_KEPT_FOR_TIMES_THE_COST = 200
_FREE_S = 0.25


class Crowd(NamedTuple):
    active: int
    returned: int
    """Those who played on a later day than the one on which they first came."""
    games: int


class Usage(NamedTuple):
    today: Crowd
    week: Crowd
    chart: charts.Chart


def usage() -> Usage:
    if (found := cache.get(key := f"usage:{today()}")) is None:
        began_at, found = time.monotonic(), _count()
        if (cost_s := time.monotonic() - began_at) > _FREE_S:
            cache.set(key, found, cost_s * _KEPT_FOR_TIMES_THE_COST)
    return Usage(*found)


def _count() -> Usage:
    days = [today() - timedelta(days=ago) for ago in reversed(range(_DAYS_PLOTTED))]
    games = [_results_of(day).count() for day in days]
    active, returned, crowds = set[str](), set[str](), []
    for span, day in enumerate(reversed(days[-_DAYS_IN_WEEK:]), 1):
        people = _results_of(day).filter(player__is_bot=False)
        for player_id, joined_at in people.values_list("player", "player__date_joined").distinct():
            active.add(player_id)
            if joined_at < _start_of(day):
                returned.add(player_id)
        crowds.append(Crowd(len(active), len(returned), sum(games[-span:])))
    labels = [date_format(day, "j M") for day in days]
    titles = [f"{label}: {count:,}" for label, count in zip(labels, games, strict=True)]
    bars = charts.bars(games, titles)
    chart = charts.Chart(bars, top=f"{max(games):,}", first=labels[0], last=labels[-1])
    return Usage(crowds[0], crowds[-1], chart)


def _results_of(day: date) -> QuerySet[Result]:
    """Only the time of recording has an index. It is seconds after the game, unless repaired."""
    return Result.objects.filter(recorded_at__gte=_start_of(day), recorded_at__lt=end_of(day))


def _start_of(day: date) -> datetime:
    return end_of(day - timedelta(days=1))
