"""One result among the others."""

from typing import NamedTuple

from games.players.models import Player
from leaderboards.boards import specs
from leaderboards.boards.ghosts import wins_on
from leaderboards.boards.reading import LeaderboardRow, leaderboard
from leaderboards.results.models import Result
from leaderboards.scoring.orders import Order
from leaderboards.scoring.percentiles import percentile


class ResultRank(NamedTuple):
    """Where a game's player stands on its board, which may be with a better game."""

    standing: LeaderboardRow
    total: int
    order: Order

    @property
    def percentile(self) -> int | None:
        return percentile(self.standing.rank, self.total)


def rank_of_result(result: Result, viewer: Player | None) -> ResultRank | None:
    """By time for a win, and else by score. A race has places instead."""
    order = Order.TIME if result.won else Order.SCORE
    if (spec := specs.of_game(result.game, order)) is None:
        return None
    board = leaderboard(spec, viewer)
    standing = board.row_of(result.player)
    return ResultRank(standing, board.total(), order) if standing else None


def fastest_other_win(result: Result, viewer: Player | None) -> tuple[int, Result] | None:
    """The winner on the same cards or, for the winner, the runner-up. With its rank."""
    if result.day:
        leaders = leaderboard(specs.daily(result.day, Order.TIME)).page(2)
        wins = [standing.result for standing in leaders]
    else:
        wins = list(wins_on(result.setup, viewer)[:2])
    return next(((rank, win) for rank, win in enumerate(wins, 1) if win != result), None)
