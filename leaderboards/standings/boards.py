"""Which results stand on a board, and in which place."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from games.log import Status
from games.players.models import Player
from games.store.models import Kind
from games.visibility import is_sealed
from leaderboards.moderation.models import Ruling
from leaderboards.moderation.rulings import stands
from leaderboards.ranking.orders import Order
from leaderboards.results.models import Result


class Standing(NamedTuple):
    rank: int
    result: Result


class BoardsVersion(NamedTuple):
    """Changes when a result is made or ruled on."""

    latest_result: datetime | None
    rulings: int


@dataclass(frozen=True)
class Leaderboard:
    scope: Q
    order: Order
    one_game_each: bool = False
    """Whether the scope itself gives no player two results, so that none need be weeded out."""

    def total(self) -> int:
        return self._entries().count()

    def page(self, limit: int, offset: int = 0) -> list[Standing]:
        ordering = [f"-{field}" if higher else field for field, higher in self.order.criteria]
        results = self._entries().select_related("player").order_by(*ordering)
        rows = results[offset : offset + limit]
        return [Standing(rank, result) for rank, result in enumerate(rows, offset + 1)]

    def standing_of(self, player: Player | None) -> Standing | None:
        if player is None:
            return None
        result = self._entries().select_related("player").filter(player=player).first()
        if result is None:
            return None
        ahead = self._entries().filter(self._better_than(lambda field: getattr(result, field)))
        return Standing(ahead.count() + 1, result)

    def _entries(self) -> QuerySet[Result]:
        results = Result.objects.filter(self.scope, stands(), hinted=False)
        if self.order.wins_only:
            results = results.filter(status=Status.WON)
        if self.one_game_each:
            return results
        own_better = results.filter(self._better_than(OuterRef), player_id=OuterRef("player_id"))
        return results.filter(~Exists(own_better))

    def _better_than(self, value_of: Callable[[str], object]) -> Q:
        better, tied = Q(), Q()
        for field, higher in self.order.criteria:
            better |= tied & Q((f"{field}__{'gt' if higher else 'lt'}", value_of(field)))
            tied &= Q((field, value_of(field)))
        return better


def daily_board(day: date, order: Order) -> Leaderboard:
    return Leaderboard(Q(day=day), order, one_game_each=True)


def solo_board(order: Order) -> Leaderboard:
    return Leaderboard(Q(kind=Kind.SOLO), order)


def practice_board(deal: int, order: Order, viewer: Player | None) -> Leaderboard:
    return Leaderboard(_on_deal(deal, viewer) & Q(kind=Kind.PRACTICE), order)


def deal_board(deal: int, viewer: Player | None) -> Leaderboard:
    """The wins of every kind on a deal. It is no page: ghosts and plots take rivals from it."""
    return Leaderboard(_on_deal(deal, viewer) & Q(kind__in=Kind.values), Order.TIME)


def _on_deal(deal: int, viewer: Player | None) -> Q:
    """A sealed deal looks unplayed: a refusal would say which deal is today's."""
    return Q(pk__in=[]) if is_sealed(deal, viewer) else Q(deal=deal)


def boards_version() -> BoardsVersion:
    latest = Result.objects.aggregate(latest=Max("settled_at"))["latest"]
    return BoardsVersion(latest, Ruling.objects.count())
