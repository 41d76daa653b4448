"""Runs of wins."""

from collections.abc import Collection, Iterable, Mapping
from datetime import date, timedelta
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

_A_DAY = timedelta(days=1)


class Run(NamedTuple, Generic[T]):
    length: int
    last: T


class Streaks(NamedTuple, Generic[T]):
    current: Run[T] | None = None
    longest: Run[T] | None = None
    """Of equal runs, the first."""


def streaks(games: Iterable[T | None]) -> Streaks[T]:
    """`games` are in order: each a win, or `None` for anything that ends a run."""
    current: Run[T] | None = None
    longest: Run[T] | None = None
    for win in games:
        current = None if win is None else Run(current.length + 1 if current else 1, win)
        if current and (longest is None or current.length > longest.length):
            longest = current
    return Streaks(current, longest)


def daily_streaks(days: Mapping[date, T | None], aside: Collection[date]) -> Streaks[T]:
    """A missing day ends a run too, unless it is `aside`. The run of the last day is current."""
    games: list[T | None] = []
    due = None
    for day in sorted(days.keys() - set(aside)):
        games += [days[day]] if day == due else [None, days[day]]
        due = next_day(day, aside)
    return streaks(games)


def next_day(day: date, aside: Collection[date]) -> date:
    """The day that must be won for a run to go on."""
    day += _A_DAY
    while day in aside:
        day += _A_DAY
    return day
