"""Events as an iCalendar file."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from icalendar import Calendar, Event, vDuration

_REFRESH_EVERY = timedelta(hours=1)


class Entry(NamedTuple):
    id: str
    """It stays the same, so that a calendar replaces its own entry after an edit."""
    title: str
    path: str
    starts_at: datetime
    ends_at: datetime
    revision: int = 0
    """By this number, a calendar knows that the file is newer than its own entry."""
    cancelled: bool = False
    blocks_time: bool = True


def as_calendar(
    request: HttpRequest, entries: Iterable[Entry], feed_name: str | None = None
) -> HttpResponse:
    calendar = Calendar(version="2.0", prodid="-//FreeCell Arena//Tournaments//EN")
    if feed_name:
        # Most programs know only the second, older name of each property.
        for name in ("name", "x-wr-calname"):
            calendar.add(name, feed_name)
        calendar.add("refresh-interval", vDuration(_REFRESH_EVERY), {"value": "DURATION"})
        calendar.add("x-published-ttl", vDuration(_REFRESH_EVERY))
    for entry in entries:
        calendar.add_component(_event(entry, request.build_absolute_uri(entry.path)))
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")


def _event(entry: Entry, url: str) -> Event:
    event = Event()
    event.add("uid", f"{entry.id}@freecell-arena")
    event.add("dtstamp", timezone.now())
    event.add("sequence", entry.revision)
    event.add("dtstart", entry.starts_at.astimezone(UTC))
    event.add("dtend", entry.ends_at.astimezone(UTC))
    event.add("summary", entry.title)
    event.add("url", url)
    # Some calendars do not show the URL.
    event.add("description", url)
    event.add("status", "CANCELLED" if entry.cancelled else "CONFIRMED")
    event.add("transp", "OPAQUE" if entry.blocks_time else "TRANSPARENT")
    return event
