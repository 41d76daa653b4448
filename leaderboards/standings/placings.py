"""One result among the others."""

from typing import NamedTuple

from games.players.models import Player
from games.store.models import Kind
from leaderboards.ranking.orders import Order
from leaderboards.ranking.percentiles import percentile
from leaderboards.results.models import Result
from leaderboards.standings.boards import (
    Leaderboard,
    Standing,
    daily_board,
    practice_board,
    solo_board,
)


class Placing(NamedTuple):
    """Where a game's player stands on its board, which may be with a better game."""

    standing: Standing
    total: int
    order: Order

    @property
    def percentile(self) -> int | None:
        return percentile(self.standing.rank, self.total)


def placing_of(result: Result, viewer: Player | None) -> Placing | None:
    """By time for a win, and else by score."""
    order = Order.TIME if result.won else Order.SCORE
    board = solo_board(order) if result.kind == Kind.SOLO else _same_deal(result, order, viewer)
    standing = board.standing_of(result.player)
    return Placing(standing, board.total(), order) if standing else None


def quickest_other(result: Result, viewer: Player | None) -> Standing | None:
    """The winner on the same cards or, for the winner, the runner-up."""
    leaders = _same_deal(result, Order.TIME, viewer).page(2)
    return next((leader for leader in leaders if leader.result != result), None)


def _same_deal(result: Result, order: Order, viewer: Player | None) -> Leaderboard:
    if result.day is not None:
        return daily_board(result.day, order)
    return practice_board(result.deal, order, viewer)
