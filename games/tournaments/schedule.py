"""When the editions of a series open and close. They keep their local time all year."""

import calendar
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from games.tournaments.models import Repeat, Series, Window

LONGEST_PERIOD = {
    Repeat.DAILY: timedelta(days=1),
    Repeat.WEEKLY: timedelta(weeks=1),
    Repeat.MONTHLY: timedelta(days=31),
}


def windows(series: Series) -> Iterator[Window]:
    """Every edition's window, from the first on, without end.

    A local time that the clocks skip is taken an hour later, and one that they repeat is taken the
    first time. A set also closes at a local time, but an arena always has the same length. An
    edition closes, at the latest, when the next one opens.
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


def anchor(series: Series, edition: Window, before: Window | None) -> None:
    """Set the series' day, time and length from the window of its next edition.

    What an edit has left as it was `before` is not taken from the edition. Otherwise a series on
    the 31st would move to the 28th with any edit of its edition in February.
    """
    zone = ZoneInfo(series.time_zone)
    opens_at, closes_at = (instant.astimezone(zone) for instant in edition)
    was_to_open = before.opens_at.astimezone(zone) if before else None
    if was_to_open is None or was_to_open.date() != opens_at.date():
        series.first_day = opens_at.date()
    if was_to_open is None or was_to_open.time() != opens_at.time():
        series.local_time = opens_at.time()
    if edition != before:
        # Python subtracts two times in the same zone by the clock, and two in UTC exactly.
        by_the_clock = closes_at - opens_at
        exact = closes_at.astimezone(UTC) - opens_at.astimezone(UTC)
        series.length = exact if series.is_arena or by_the_clock <= timedelta() else by_the_clock
    series.last_opens_at = edition.opens_at


def _day(series: Series, index: int) -> date:
    first = series.first_day
    if series.repeat != Repeat.MONTHLY:
        return first + index * LONGEST_PERIOD[Repeat(series.repeat)]
    years, month = divmod(first.month - 1 + index, 12)
    year = first.year + years
    # A series on the 31st runs on the last day of a shorter month.
    return date(year, month + 1, min(first.day, calendar.monthrange(year, month + 1)[1]))
