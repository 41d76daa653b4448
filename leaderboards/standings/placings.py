"""One result among the others."""

from typing import NamedTuple

from games.players.models import Player
from leaderboards.ranking.orders import Order
from leaderboards.ranking.percentiles import percentile
from leaderboards.results.models import Result
from leaderboards.standings import specs
from leaderboards.standings.boards import Standing, leaderboard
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
    if (spec := specs.of_game(result.game, order)) is None:
        return None
    board = leaderboard(spec, viewer)
    standing = board.standing_of(result.player)
    return Placing(standing, board.total(), order) if standing else None


def quickest_other(result: Result, viewer: Player | None) -> tuple[int, Result] | None:
    """The winner on the same cards or, for the winner, the runner-up. With its rank."""
    if result.day:
        leaders = leaderboard(specs.daily(result.day, Order.TIME)).page(2)
        wins = [standing.result for standing in leaders]
    else:
        wins = list(wins_on(result.setup, viewer)[:2])
    return next(((rank, win) for rank, win in enumerate(wins, 1) if win != result), None)
