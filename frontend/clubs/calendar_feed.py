"""A club's coming events, as a calendar to subscribe to.

A calendar program has no cookie. So where not everyone may see the events, each member's address
has a key of its own.
"""

from collections.abc import Iterator
from datetime import timedelta
from itertools import islice

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from frontend.auth.members_only import is_shut_out, members_only
from frontend.auth.sessions import signed_in_player
from frontend.pages.calendars import Entry, as_calendar
from frontend.tournaments.calendar_export import entry_of
from games.clubs.membership import find_club, member_with_id
from games.clubs.models import Club
from games.players.models import Player
from games.races.access import listed_races
from games.tournaments import schedule
from games.tournaments.access import coming_tournaments
from games.tournaments.models import Series

_MAX_ENTRIES = 500
_EDITIONS_AHEAD = 8


def feed_path(club: Club, viewer: Player | None) -> str | None:
    """None if it needs a key, and the viewer is no member. A read-only token gets no key."""
    path = reverse("club-calendar", args=[club.id])
    if not (club.hidden or settings.FREECELL_MEMBERS_ONLY):
        return path
    own = viewer and not viewer.read_only and club.memberships.filter(player=viewer).first()
    return f"{path}?key={_signer(club.id).sign(str(own.pk))}" if own else None


@login_not_required
@require_safe
def feed(request: HttpRequest, club_id: str) -> HttpResponse:
    viewer = _holder_of(request.GET.get("key", ""), club_id) or signed_in_player(request)
    if is_shut_out(viewer):
        raise members_only()
    club = find_club(club_id, viewer)
    entries = () if club.closed else islice(_entries(club, viewer), _MAX_ENTRIES)
    return as_calendar(request, entries, club.name)


def _entries(club: Club, viewer: Player | None) -> Iterator[Entry]:
    tournaments = list(coming_tournaments(viewer).filter(club=club)[:_MAX_ENTRIES])
    yield from map(entry_of, tournaments)
    for race in listed_races(viewer).filter(club=club, scheduled_at__isnull=False)[:_MAX_ENTRIES]:
        assert race.opens_at is not None
        ends_at = race.opens_at + timedelta(seconds=race.limit_s)
        yield Entry(race.id, race.title, race.get_absolute_url(), race.opens_at, ends_at)
    for series in dict.fromkeys(one.series for one in tournaments):
        if series and not (series.stopped or series.closed):
            yield from _later_editions(series)


def _later_editions(series: Series) -> Iterator[Entry]:
    """Only the next edition exists as a tournament, but members want to plan further ahead."""
    after = max(series.last_opens_at or timezone.now(), timezone.now())
    later = (window for window in schedule.windows(series) if window.opens_at > after)
    path = reverse("series", args=[series.id])
    for window in islice(later, _EDITIONS_AHEAD):
        uid = f"{series.id}-{window.opens_at:%Y%m%d}"
        yield Entry(uid, series.title, path, *window, blocks_time=series.is_arena)


def _holder_of(key: str, club_id: str) -> Player | None:
    try:
        return member_with_id(int(_signer(club_id).unsign(key)))
    except (signing.BadSignature, UnicodeError):
        return None


def _signer(club_id: str) -> signing.Signer:
    return signing.Signer(salt=f"calendar-{club_id}", sep=".")
