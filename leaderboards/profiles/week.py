"""A player's last seven dailies and their current streaks, for the pages that greet them."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.daily.models import Daily
from games.players.models import Player
from leaderboards.boards import specs
from leaderboards.boards.models import Entry
from leaderboards.boards.specs import Span, Streak
from leaderboards.scoring.orders import Order

_LENGTH = 7


class Day(NamedTuple):
    date: date
    dealt: bool
    """A day on which nobody visited has no daily."""
    over: bool
    """Its last attempt has expired, so anyone may practise it."""
    won: bool


class Week(NamedTuple):
    days: list[Day]
    """The earliest first."""
    daily_streak: int
    win_streak: int


def week_ending(last: date, player: Player | None) -> Week:
    """Takes two queries, and one for a visitor."""
    dates = [last - timedelta(days=back) for back in reversed(range(_LENGTH))]
    boards = [specs.daily(day, Order.TIME) for day in dates]
    boards += [specs.streaks(streak, Span.CURRENT) for streak in (Streak.DAILY, Streak.SOLO)]
    keys = tuple(spec.for_bots(player is not None and player.is_bot).key for spec in boards)
    now = timezone.now()
    values = dict(_entries(player.id, keys, now)) if player else {}
    *wins, daily_streak, win_streak = map(values.get, keys)
    deadlines = {daily.date: daily.deadline for daily in _dailies(dates[0], last)}
    days = [
        Day(day, day in deadlines, deadlines.get(day, now) <= now, win is not None)
        for day, win in zip(dates, wins, strict=True)
    ]
    return Week(days, daily_streak or 0, win_streak or 0)


def _dailies(first: date, last: date) -> QuerySet[Daily]:
    return Daily.objects.filter(date__gte=first, date__lte=last)


def _entries(
    player_id: str, keys: tuple[str, ...], now: datetime
) -> QuerySet[Entry, tuple[str, int]]:
    unexpired = Q(expires_at=None) | Q(expires_at__gt=now)
    entries = Entry.objects.filter(unexpired, player_id=player_id, leaderboard__in=keys)
    return entries.values_list("leaderboard", "value")
