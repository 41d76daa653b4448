"""When the events of a series open and close. They keep their local time all year."""

import calendar
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo

from games.tournaments.models import Repeat, Series

LONGEST_PERIOD = {
    Repeat.DAILY: timedelta(days=1),
    Repeat.WEEKLY: timedelta(weeks=1),
    Repeat.MONTHLY: timedelta(days=31),
}


class Window(NamedTuple):
    opens_at: datetime
    closes_at: datetime


def windows(series: Series) -> Iterator[Window]:
    """Every event's window, from the first on, without end.

    A local time that the clocks skip is taken an hour later, and one that they repeat is taken the
    first time. A set also closes at a local time, but an arena always has the same length. An event
    closes, at the latest, when the next one opens.
    """
    zone = ZoneInfo(series.time_zone)

    def start(index: int) -> datetime:
        return datetime.combine(_day(series, index), series.local_time, zone)

    for index in count():
        opens_at = start(index).astimezone(UTC)
        by_the_clock = (start(index) + series.length).astimezone(UTC)
        # A short set that opens in the skipped hour would close before it opens.
        exact = series.is_arena or by_the_clock <= opens_at
        closes_at = opens_at + series.length if exact else by_the_clock
        yield Window(opens_at, min(closes_at, start(index + 1).astimezone(UTC)))


def anchor(series: Series, first: Window) -> None:
    """Set the series' day, time and length from the window of its first event."""
    zone = ZoneInfo(series.time_zone)
    opens_at, closes_at = (instant.astimezone(zone) for instant in first)
    series.first_day, series.local_time = opens_at.date(), opens_at.time()
    # Python subtracts two times in the same zone by the clock, and two in UTC exactly.
    by_the_clock = closes_at - opens_at
    exact = closes_at.astimezone(UTC) - opens_at.astimezone(UTC)
    series.length = exact if series.is_arena or by_the_clock <= timedelta() else by_the_clock
    series.last_opens_at = first.opens_at


def _day(series: Series, index: int) -> date:
    first = series.first_day
    if series.repeat != Repeat.MONTHLY:
        return first + index * LONGEST_PERIOD[Repeat(series.repeat)]
    years, month = divmod(first.month - 1 + index, 12)
    year = first.year + years
    # A series on the 31st runs on the last day of a shorter month.
    return date(year, month + 1, min(first.day, calendar.monthrange(year, month + 1)[1]))
