"""Loading and listing rooms for a viewer."""

from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django_stubs_ext import WithAnnotations

from games.clubs.membership import Size
from games.clubs.models import Club
from games.competitions import access
from games.log import Status
from games.players.models import Player
from games.races.models import Race, Racer

# Time for a host to go and send the link around.
ABANDONED_AFTER = timedelta(minutes=10)


def find_race(race_id: str, viewer: Player | None) -> Race:
    """Raises `not_found` for a room that is hidden from the viewer, just as for an unknown one."""
    return access.find(Race.objects.all(), race_id, viewer)


def past_races(viewer: Player | None, club: Club) -> QuerySet[Race]:
    """The club's listed races that have a result, the latest first."""
    past = Race.objects.filter(kind="race", club=club, closes_at__isnull=False, cancelled=False)
    listed = access.listed_for(viewer, past.filter(result__isnull=False))
    return listed.order_by("-closes_at", "pk")


def listed_races(viewer: Player | None) -> "QuerySet[WithAnnotations[Race, Size]]":
    """The listed rooms that are running or waiting, in the order of their starts.

    Each has `size`, its number of racers. A lobby with no start time comes last, and is left out
    once it is abandoned.
    """
    now, racers = timezone.now(), Racer.objects.filter(race=OuterRef("pk"))
    playing = racers.filter(game__snapshot__status=Status.PLAYING)
    lately = now - ABANDONED_AFTER
    has_host = Q(host_plays=False, host_seen_at__gt=lately)
    has_people = has_host | Exists(racers.filter(seen_at__gt=lately))
    lobby = Q(starts_at=None) & (Q(scheduled_at__isnull=False) | has_people)
    current = access.listed_for(viewer, Race.objects.all()).filter(
        Q(kind="race", closes_at=None) | Q(kind="race", closes_at__gt=now),
        lobby | Exists(playing) | Q(dealt=False, starts_at__isnull=False),
    )
    return (
        current.exclude(organiser__suspended=True)
        .select_related("club")
        .annotate(size=access.count_of(racers))
        .order_by(F("opens_at").asc(nulls_last=True), "-size", "id")
    )
