"""Which rooms a viewer can see, and which of them are listed."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from django_stubs_ext import WithAnnotations

from games.clubs.membership import Size, clubs_of
from games.log import Status
from games.players.models import Player
from games.races.models import LIMITS_S, Race, Racer
from games.races.state import find_race, no_such_race

# Time for a host to go and send the link around.
ABANDONED_AFTER = timedelta(minutes=10)
_IN_HIDDEN_CLUB = Q(club__private=True) | Q(club__closed=True)


def find_visible_race(race_id: str, viewer: Player | None) -> Race:
    """Raises `not_found` for a room that is hidden from the viewer, just as for an unknown one."""
    if not can_see(race := find_race(race_id), viewer):
        raise no_such_race()
    return race


def can_see(race: Race, viewer: Player | None) -> bool:
    return not hidden_from(race, [viewer.id if viewer else None])


def hidden_from(race: Race, viewer_ids: Collection[str | None]) -> set[str | None]:
    """Only its members can see the room of a private or closed club."""
    if race.club is None or not race.club.hidden:
        return set()
    members = race.club.memberships.filter(player__in=set(viewer_ids) - {None})
    return set(viewer_ids) - set(members.values_list("player_id", flat=True))


def listed_races(viewer: Player | None) -> "QuerySet[WithAnnotations[Race, Size]]":
    """The listed rooms that are running or waiting, in the order of their starts.

    Each has `size`, its number of racers. A lobby with no start time comes last, and is left out
    once it is abandoned.
    """
    now, racers = timezone.now(), Racer.objects.filter(race=OuterRef("pk"))
    playing = racers.filter(game__snapshot__status=Status.PLAYING)
    has_people = Exists(racers.filter(seen_at__gt=now - ABANDONED_AFTER))
    lobby = Q(starts_at=None) & (Q(scheduled_at__isnull=False) | has_people)
    current = Race.objects.filter(
        Q(starts_at=None) | Q(starts_at__gt=now - timedelta(seconds=LIMITS_S[-1])),
        Q(listed=True) | Q(public=True),
        ~_IN_HIDDEN_CLUB | Q(club__in=clubs_of(viewer)),
        lobby | Exists(playing) | Q(dealt=False, starts_at__isnull=False),
    ).exclude(maker__suspended=True)
    # A daily race's games go on after its limit.
    over = [
        race.id for race in current.filter(dealt=True) if race.closes_at and race.closes_at <= now
    ]
    return (
        current.exclude(id__in=over)
        .select_related("club")
        .annotate(size=Count("racers"))
        .order_by(Coalesce("starts_at", "scheduled_at").asc(nulls_last=True), "-size", "id")
    )


def is_in_hidden_race() -> Exists:
    """For any model with a `game`. A daily game is public, wherever it is played."""
    hidden = Race.objects.filter(_IN_HIDDEN_CLUB, racers__game=OuterRef("game_id"))
    return Exists(hidden.filter(deal__isnull=False))


def racers_hidden_from(viewer: Player | None) -> QuerySet[Racer]:
    """Other players with a game in a race that the viewer cannot see. A daily game is public."""
    hidden_club = Q(race__club__private=True) | Q(race__club__closed=True)
    racers = Racer.objects.filter(hidden_club, race__deal__isnull=False, game__isnull=False)
    if viewer is None:
        return racers
    return racers.exclude(race__club__in=viewer.memberships.values("club")).exclude(player=viewer)
