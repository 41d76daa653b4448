"""A tournament as an iCalendar file."""

from datetime import UTC

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar, Event

from games.tournaments.models import Tournament


def as_calendar(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Its id stays the same, so importing it again after an edit replaces the entry."""
    url = request.build_absolute_uri(reverse("tournament", args=[tournament.id]))
    event = Event()
    event.add("uid", f"{tournament.id}@freecell-arena")
    event.add("dtstamp", timezone.now())
    # By this number, a calendar knows that the file is newer than its own entry.
    event.add("sequence", tournament.revision)
    event.add("dtstart", tournament.planned_window.opens_at.astimezone(UTC))
    event.add("dtend", tournament.planned_window.closes_at.astimezone(UTC))
    event.add("summary", tournament.title)
    event.add("url", url)
    # Some calendars do not show the URL.
    event.add("description", url)
    event.add("status", "CANCELLED" if tournament.cancelled else "CONFIRMED")
    # A set is played whenever one likes, so it should not block the calendar.
    event.add("transp", "OPAQUE" if tournament.is_arena else "TRANSPARENT")
    calendar = Calendar(version="2.0", prodid="-//FreeCell Arena//Tournaments//EN")
    calendar.add_component(event)
    response = HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="freecell-{tournament.id}.ics"'
    return response
