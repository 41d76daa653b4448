"""A player's trophies, as a viewer may see them."""

from collections import Counter
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, QuerySet

from games.competitions.access import listed_for
from games.competitions.models import Competition
from games.daily.days import day_at
from games.players.models import Player
from leaderboards.placings.engines import PODIUM_RANKS, kinds_with_trophies
from leaderboards.placings.models import Placing

LATEST = 3


class TrophyKind(StrEnum):
    DAILY = "daily"
    MONTH = "season"
    """Stored data and the API call the monthly table a season."""
    EVENT = "event"


class ListedTrophy(NamedTuple):
    kind: TrophyKind
    rank: int
    day: date
    """The last of its month or competition."""
    competition: Competition | None = None


class Trophies(NamedTuple):
    counts: dict[TrophyKind, list[int]]
    """Of first, second and third places."""
    latest: list[ListedTrophy]


def trophies_won_by(player: Player, viewer: Player | None) -> Trophies:
    """The database counts them, and only the latest are loaded."""
    stored, placings = player.trophies.all(), _podium_placings(player, viewer)
    counted: Counter[tuple[TrophyKind, int]] = Counter()
    latest = []
    if newest := stored.order_by("-day", "-monthly")[:LATEST]:
        latest += [ListedTrophy(_kind(one.monthly), one.rank, one.day) for one in newest]
        for monthly, rank, count in stored.values_list("monthly", "rank").annotate(
            count=Count("*")
        ):
            counted[_kind(monthly), rank] = count
    kinds = (f"competition__{kind}" for kind in kinds_with_trophies())
    if placed := placings.select_related(*kinds).order_by("-competition__closes_at", "pk")[:LATEST]:
        latest += map(_of_placing, placed)
        for rank, count in placings.values_list("rank").annotate(count=Count("*")):
            counted[TrophyKind.EVENT, rank] = count
    ranks = range(1, PODIUM_RANKS + 1)
    counts = {kind: [counted[kind, rank] for rank in ranks] for kind in TrophyKind}
    return Trophies(counts, sorted(latest, key=lambda one: one.day, reverse=True)[:LATEST])


def _podium_placings(player: Player, viewer: Player | None) -> QuerySet[Placing]:
    """Only those who played a game have a placing, so an entrant who stayed away is not beaten."""
    beaten = Placing.objects.filter(competition=OuterRef("competition"), rank__gt=OuterRef("rank"))
    own = Competition.objects.filter(
        pk=OuterRef("competition"), kind__in=kinds_with_trophies(), part_of=None
    )
    podiums = player.placings.filter(scored=True, rank__lte=PODIUM_RANKS)
    return podiums.filter(Exists(listed_for(viewer, own)), Exists(beaten))


def _of_placing(placing: Placing) -> ListedTrophy:
    competition = placing.competition.specific
    assert competition.closes_at is not None
    return ListedTrophy(TrophyKind.EVENT, placing.rank, day_at(competition.closes_at), competition)


def _kind(monthly: bool) -> TrophyKind:
    return TrophyKind.MONTH if monthly else TrophyKind.DAILY
