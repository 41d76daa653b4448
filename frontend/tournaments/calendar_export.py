"""A tournament as an entry of a calendar."""

from django.http import HttpRequest, HttpResponse

from frontend.pages.calendars import Entry, as_calendar
from games.tournaments.models import Tournament


def entry_of(tournament: Tournament) -> Entry:
    return Entry(
        tournament.id,
        tournament.title,
        tournament.get_absolute_url(),
        *tournament.planned_window,
        revision=tournament.revision,
        cancelled=tournament.cancelled,
        # A set is played whenever one likes.
        blocks_time=tournament.is_arena,
    )


def as_download(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    response = as_calendar(request, [entry_of(tournament)])
    response["Content-Disposition"] = f'attachment; filename="freecell-{tournament.id}.ics"'
    return response
