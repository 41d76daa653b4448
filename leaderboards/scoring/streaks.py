"""Streaks of wins."""

from collections.abc import Collection, Iterable, Mapping
from datetime import date, timedelta
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

_ONE_DAY = timedelta(days=1)


class Streak(NamedTuple, Generic[T]):
    length: int
    last: T


class Streaks(NamedTuple, Generic[T]):
    current: Streak[T] | None = None
    longest: Streak[T] | None = None
    """The earliest, if several are equally long."""


def streaks(games: Iterable[T | None]) -> Streaks[T]:
    """`games` are in order: each a win, or `None` for anything that ends a streak."""
    current: Streak[T] | None = None
    longest: Streak[T] | None = None
    for win in games:
        current = None if win is None else Streak(current.length + 1 if current else 1, win)
        if current and (longest is None or current.length > longest.length):
            longest = current
    return Streaks(current, longest)


def daily_streaks(days: Mapping[date, T | None], skipped: Collection[date]) -> Streaks[T]:
    """A missing day ends a streak, unless it is `skipped`. The last day's streak is current."""
    games: list[T | None] = []
    expected = None
    for day in sorted(days.keys() - set(skipped)):
        games += [days[day]] if day == expected else [None, days[day]]
        expected = next_day(day, skipped)
    return streaks(games)


def next_day(day: date, skipped: Collection[date]) -> date:
    """The day that must be won for a streak to continue."""
    day += _ONE_DAY
    while day in skipped:
        day += _ONE_DAY
    return day
