"""Loading and listing tournaments and series for a viewer."""

from typing import TYPE_CHECKING

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.clubs.membership import Size
from games.competitions import access
from games.players.models import Player
from games.store.models import Game
from games.tournaments.models import (
    Entrant,
    Series,
    Tournament,
    TournamentPhase,
)

if TYPE_CHECKING:
    from django_stubs_ext import WithAnnotations


def find_tournament(
    tournament_id: str, viewer: Player | None, invite: str | None = None
) -> Tournament:
    """Raises `not_found` for one that is hidden from the viewer, just as for an unknown one."""
    tournaments = _tournaments().select_related("organiser", "series")
    return access.find(tournaments, tournament_id, viewer, invite)


def find_tournament_to_judge(tournament_id: str, viewer: Player | None) -> Tournament:
    return access.find_to_judge(_tournaments(), tournament_id, viewer)


def tournaments_to_judge(viewer: Player | None) -> QuerySet[Tournament]:
    """For a moderator, all that have a game, the latest to close first."""
    played = _tournaments().filter(Exists(Game.objects.filter(competition=OuterRef("pk"))))
    return played.order_by("-closes_at", "pk") if access.moderates(viewer) else played.none()


def find_series(series_id: str, viewer: Player | None) -> Series:
    return access.find(Series.objects.all(), series_id, viewer)


def listed_tournaments(
    viewer: Player | None, phase: TournamentPhase | None = None
) -> "QuerySet[WithAnnotations[Tournament, Size]]":
    """Those that the viewer can see, without the cancelled and those that nobody entered.

    Each has `size`, its number of entrants. A league's round is listed only while it runs.
    """
    now = timezone.now()
    entrants = Entrant.objects.filter(tournament=OuterRef("pk"), removed=False)
    current = Q(part_of=None) | Q(opens_at__lte=now, closes_at__gt=now)
    listed = access.listed_for(viewer, _tournaments()).filter(current, cancelled=False)
    sized = listed.select_related("club").annotate(size=access.count_of(entrants))
    match phase:
        case TournamentPhase.SCHEDULED:
            return sized.filter(opens_at__gt=now).order_by("opens_at", "pk")
        case TournamentPhase.RUNNING:
            # Written so that the database looks at those yet to close, and not at all that opened.
            running = sized.filter(closes_at__gt=now).exclude(opens_at__gt=now)
            return running.order_by("-size", "closes_at", "pk")
        case TournamentPhase.FINISHED:
            return sized.filter(Exists(entrants), closes_at__lte=now).order_by("-closes_at", "pk")
    return sized.filter(Q(closes_at__gt=now) | Q(size__gt=0)).order_by("-opens_at", "pk")


def cancelled_for(viewer: Player | None) -> QuerySet[Tournament]:
    """Those that the viewer had entered, and that would not be over yet."""
    entered = Tournament.objects.filter(entrants__player=viewer, entrants__removed=False)
    cancelled = entered.filter(planned_closes_at__gt=timezone.now()) if viewer else entered.none()
    return access.listed_for(viewer, cancelled).order_by("planned_opens_at")


def coming_tournaments(viewer: Player | None) -> QuerySet[Tournament]:
    """Those that are not over, and the cancelled ones that would not be yet."""
    now = timezone.now()
    coming = _tournaments().filter(Q(closes_at__gt=now) | Q(planned_closes_at__gt=now))
    listed = access.listed_for(viewer, coming).select_related("series")
    return listed.prefetch_related("part_of").order_by("opens_at", "pk")


def _tournaments() -> QuerySet[Tournament]:
    return Tournament.objects.filter(kind="tournament")
