"""One result among the others."""

from typing import NamedTuple

from games.players.models import Player
from games.store.models import Kind
from leaderboards.ranking.orders import Order
from leaderboards.ranking.percentiles import percentile
from leaderboards.results.models import Result
from leaderboards.standings.boards import (
    Standing,
    daily_board,
    practice_board,
    solo_board,
)
from leaderboards.standings.ghosts import wins_on


class Placing(NamedTuple):
    """Where a game's player stands on its board, which may be with a better game."""

    standing: Standing
    total: int
    order: Order

    @property
    def percentile(self) -> int | None:
        return percentile(self.standing.rank, self.total)


def placing_of(result: Result, viewer: Player | None) -> Placing | None:
    """By time for a win, and else by score. A race has places instead."""
    order = Order.TIME if result.won else Order.SCORE
    if result.day is not None:
        board = daily_board(result.day, order)
    elif result.kind == Kind.SOLO:
        board = solo_board(order)
    elif result.kind == Kind.PRACTICE:
        board = practice_board(result.deal, order, viewer)
    else:
        return None
    standing = board.standing_of(result.player)
    return Placing(standing, board.total(), order) if standing else None


def quickest_other(result: Result, viewer: Player | None) -> tuple[int, Result] | None:
    """The winner on the same cards or, for the winner, the runner-up. With its rank."""
    if result.day:
        wins = [standing.result for standing in daily_board(result.day, Order.TIME).page(2)]
    else:
        wins = list(wins_on(result.deal, viewer)[:2])
    return next(((rank, win) for rank, win in enumerate(wins, 1) if win != result), None)
