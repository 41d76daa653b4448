"""Which tournaments a viewer can see."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.clubs.membership import Size, clubs_of, is_invited, is_organiser
from games.log.fields import is_id
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from games.store.models import Game
from games.tournaments.models import (
    Entrant,
    Series,
    Terms,
    Tournament,
    TournamentGame,
    TournamentPhase,
)

if TYPE_CHECKING:
    from django_stubs_ext import WithAnnotations


def find_tournament(
    tournament_id: str, viewer: Player | None, invite: str | None = None
) -> Tournament:
    """Raises `not_found` for one that is hidden from the viewer, just as for an unknown one."""
    tournaments = Tournament.objects.select_related("club", "organiser", "series")
    for tournament in tournaments.filter(id=tournament_id) if is_id(tournament_id) else ():
        if can_see(tournament, viewer, invite):
            return tournament
    raise not_found()


def find_series(series_id: str, viewer: Player | None) -> Series:
    matches = Series.objects.select_related("club").filter(id=series_id) if is_id(series_id) else ()
    for series in matches:
        if can_see(series, viewer):
            return series
    raise not_found()


def not_found() -> Refusal:
    return Refusal(
        "not_found",
        gettext_noop("There is no such tournament, or it is private and you need an invitation"),
    )


def can_see(terms: Terms, viewer: Player | None, invite: str | None = None) -> bool:
    if terms.club and not terms.closed and is_invited(terms.club, invite):
        return True
    return not hidden_among(terms, [viewer.id if viewer else None])


def hidden_among(terms: Terms, viewer_ids: Collection[str | None]) -> set[str | None]:
    """The viewers who cannot see it. Once a moderator closes it, only its organiser can."""
    allowed = set(viewer_ids)
    if terms.closed:
        allowed &= {terms.organiser_id} - {None}
    if terms.club and terms.club.hidden:
        members = terms.club.memberships.filter(player__in=allowed - {None})
        allowed = set(members.values_list("player_id", flat=True))
    return set(viewer_ids) - allowed


def can_organise(terms: Terms, player: Player | None) -> bool:
    """A club's tournament is run by all of the club's organisers."""
    if terms.club:
        return is_organiser(terms.club, player)
    return player is not None and player.id == terms.organiser_id


def listed_tournaments(
    viewer: Player | None, phase: TournamentPhase | None = None
) -> "QuerySet[WithAnnotations[Tournament, Size]]":
    """Those that the viewer can see, without the cancelled and those that nobody entered.

    Each has `size`, its number of entrants.
    """
    now = timezone.now()
    public = Q(club=None) | Q(club__private=False, club__closed=False)
    entered = Exists(Entrant.objects.filter(tournament=OuterRef("pk"), removed=False))
    listed = Tournament.objects.filter(
        public | Q(club__in=clubs_of(viewer)),
        Q(closes_at__gt=now) | entered,
        closed=False,
        cancelled=False,
    )
    size = Count("entrants", filter=Q(entrants__removed=False))
    sized = listed.annotate(size=size).select_related("club", "organiser", "series")
    match phase:
        case TournamentPhase.SCHEDULED:
            return sized.filter(opens_at__gt=now).order_by("opens_at", "id")
        case TournamentPhase.RUNNING:
            running = sized.filter(opens_at__lte=now, closes_at__gt=now)
            return running.order_by("-size", "closes_at", "id")
        case TournamentPhase.FINISHED:
            return sized.filter(closes_at__lte=now).order_by("-closes_at", "id")
    return sized.order_by("-opens_at", "id")


def tournament_game_of(game: Game, viewer: Player | None) -> TournamentGame | None:
    """None if the game is not part of a tournament that the viewer can see."""
    if not game.mode.in_tournaments:
        return None
    found = TournamentGame.objects.select_related("entrant__tournament__club").filter(game=game)
    return next((one for one in found if can_see(one.entrant.tournament, viewer)), None)


def games_hidden_from(viewer: Player | None) -> QuerySet[TournamentGame]:
    """Other players' games in tournaments that the viewer cannot see."""
    hidden_club = Q(entrant__tournament__club__private=True) | Q(
        entrant__tournament__club__closed=True
    )
    if viewer is not None:
        hidden_club &= ~Q(entrant__tournament__club__in=viewer.memberships.values("club"))
    games = TournamentGame.objects.filter(hidden_club | Q(entrant__tournament__closed=True))
    return games.exclude(entrant__player=viewer) if viewer else games


def is_in_hidden_tournament() -> Exists:
    """For any model with a `game`: it belongs to a tournament that not everyone can see."""
    hidden = Q(club__private=True) | Q(club__closed=True) | Q(closed=True)
    return Exists(Tournament.objects.filter(hidden, entrants__games__game=OuterRef("game_id")))
