"""A player's clubs and tournament places, as far as a viewer may see them."""

from typing import NamedTuple

from django.db.models import Exists, F, Func, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.clubs.membership import clubs_listed_for, clubs_of
from games.clubs.models import Club
from games.players.models import Player
from games.tournaments.models import Entrant, Tournament, TournamentGame

LATEST_PLACES = 10


class Place(NamedTuple):
    tournament: Tournament
    rank: int
    entrants: int


def clubs_shown(player: Player, viewer: Player | None) -> list[Club]:
    return list(clubs_of(player).filter(pk__in=clubs_listed_for(viewer)))


def latest_places(player: Player, viewer: Player | None) -> list[Place]:
    """In finished tournaments where the player played a game, the latest first."""
    played = _ranked_entrants().filter(
        Exists(TournamentGame.objects.filter(entrant=OuterRef("pk"))),
        Q(tournament__club=None) | Q(tournament__club__in=clubs_listed_for(viewer)),
        player=player,
        tournament__closes_at__lte=timezone.now(),
        tournament__cancelled=False,
        tournament__closed=False,
    )
    order = "-tournament__closes_at", "pk"
    if not (latest := list(played.order_by(*order).values_list("pk", flat=True)[:LATEST_PLACES])):
        return []
    rivals = _ranked_entrants().filter(tournament=OuterRef("tournament"))
    better = Q(value__gt=OuterRef("value")) | Q(value=OuterRef("value"), then__lt=OuterRef("then"))
    counted = (
        _ranked_entrants()
        .filter(pk__in=latest)
        .annotate(ahead=_count(rivals.filter(better)), size=_count(rivals))
    )
    return [
        Place(entrant.tournament, entrant.ahead + 1, entrant.size)
        for entrant in counted.select_related("tournament").order_by(*order)
    ]


def _ranked_entrants() -> QuerySet[Entrant]:
    """Those in the standings, with the two values that `Standings` ranks them by."""
    entrants = Entrant.objects.filter(removed=False).exclude(standing__unranked=True)
    return entrants.annotate(
        value=Coalesce("standing__rank_value", 0), then=Coalesce("standing__tiebreak", 0)
    )


def _count(entrants: QuerySet[Entrant]) -> QuerySet[Entrant, dict[str, int]]:
    """As a subquery. Django's `Count` would group the rows."""
    return entrants.annotate(count=Func(F("pk"), function="COUNT")).values("count")
