"""Who has played and won which deals."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import cast

from django.core.cache import cache
from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from games.log import Status
from games.modes import PRACTICE
from games.players.models import Player
from games.rules import Setup, Variant
from games.seals import sealed_among
from games.solver import Verdict
from games.store.models import Game, Snapshot
from leaderboards.deals.models import DealFacts
from leaderboards.moderation.effects import counts_as_played, counts_as_won
from leaderboards.results.models import Result
from leaderboards.results.visible import results_by, results_on

CLASSIC_DEALS = range(1, 32_001)
"""Those of Microsoft's first FreeCell."""
_POPULAR_FROM = 300
_POPULAR_COUNTED_EVERY_S = 600


@dataclass(frozen=True)
class Record:
    """Of games of every kind on one deal, counted as on a profile."""

    played: int = 0
    won: int = 0

    @property
    def win_rate(self) -> int | None:
        return 100 * self.won // self.played if self.played else None


def record_of(setup: Setup, viewer: Player | None) -> Record:
    """The caller must first check that the deal is not sealed to the viewer."""
    if not Result.objects.filter(deal=setup.deal_number)[_POPULAR_FROM:].exists():
        return _count_games(setup, viewer)
    # Everyone shares this count, so it has only what a visitor may see.
    for_all = partial(_count_games, setup, None)
    return cast(Record, cache.get_or_set(f"record:{setup.key}", for_all, _POPULAR_COUNTED_EVERY_S))


def _count_games(setup: Setup, viewer: Player | None) -> Record:
    on_deal = Q(game__in=Game.objects.filter(deal=setup.deal_number))
    results = results_on(setup, viewer).filter(counts_as_played(on_deal))
    # Held wins are left out already, so no hold needs listing again.
    won = Count("pk", filter=counts_as_won(Q(pk__in=[])))
    return Record(**results.aggregate(played=Count("pk"), won=won))


def solved_deals(player: Player, variant: Variant, viewer: Player | None) -> set[int]:
    """Those with a win that counts, except the ones that are sealed to the viewer."""
    wins = results_by(player, viewer).filter(counts_as_won(Q(player=player)), variant=variant.key)
    solved = set(filter(None, wins.values_list("deal", flat=True)))
    return solved if viewer == player else solved - sealed_among(solved, viewer)


def lowest_missing(deals: Collection[int]) -> int:
    return next(number for number in count(1) if number not in deals)


def tried_deals(player: Player, variant: Variant, deals: range) -> set[int]:
    """Those that the player has practised, whatever came of it."""
    games = _practice_games(player).filter(
        variant=variant.key, deal__range=(deals[0], deals[-1]), snapshot__moves__gt=0
    )
    return set(filter(None, games.values_list("deal", flat=True)))


def unwinnable_deals(variant: Variant) -> set[int]:
    """The classic deals that the solver has so far proved unwinnable."""
    proved = DealFacts.objects.filter(
        deal__lte=CLASSIC_DEALS[-1], variant=variant.key, verdict=Verdict.UNWINNABLE
    )
    return set(proved.values_list("deal", flat=True))


def practised_variants(player: Player) -> list[str]:
    return list(
        _practice_games(player).values_list("variant", flat=True).distinct().order_by("variant")
    )


def unfinished_games(player: Player) -> QuerySet[Game]:
    """Open practice games, the newest first, unless the player has since begun that deal again."""
    begun = Snapshot.objects.filter(game=OuterRef("pk"), status=Status.PLAYING, moves__gt=0)
    again = _practice_games(player).filter(
        deal=OuterRef("deal"),
        variant=OuterRef("variant"),
        started_at__gt=OuterRef("started_at"),
        snapshot__moves__gt=0,
    )
    games = _practice_games(player).filter(Exists(begun), ~Exists(again))
    return games.select_related("snapshot").order_by("-started_at")


def _practice_games(player: Player) -> QuerySet[Game]:
    return player.games.filter(kind=PRACTICE.key)
