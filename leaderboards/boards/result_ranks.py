"""How one result compares with the others."""

from typing import NamedTuple

from games.players.models import Player
from leaderboards.boards import specs
from leaderboards.boards.ghosts import wins_on
from leaderboards.boards.reading import Leaderboard, LeaderboardRow, leaderboard
from leaderboards.results.models import Result
from leaderboards.scoring.distribution import percentile
from leaderboards.scoring.orders import Order


class ResultRank(NamedTuple):
    """The player's row on a game's leaderboard. It may be for a better game of theirs."""

    row: LeaderboardRow
    total: int
    order: Order

    @property
    def percentile(self) -> int | None:
        return percentile(self.row.rank, self.total)


def order_of(*, won: bool, paused: bool) -> Order:
    """A win is ranked by time, or by moves if it was paused, and a loss by score."""
    if not won:
        return Order.SCORE
    return Order.MOVES if paused else Order.TIME


def rank_of_result(result: Result, viewer: Player | None) -> ResultRank | None:
    """None for a race, which has places instead."""
    order = order_of(won=result.won, paused=result.paused)
    if (spec := specs.of_game(result.game, order)) is None:
        return None
    ranking = leaderboard(spec, viewer)
    place = ranking.place_of(result.game.player)
    return ResultRank(place.row, ranking.total(place), order) if place else None


def fastest_other_win(
    result: Result, viewer: Player | None, rank: ResultRank | None = None
) -> Result | None:
    """The fastest win on the same deal other than `result`."""
    if result.day:
        spec = specs.daily(result.day, Order.TIME)
        # If the result has a rank, its day is not voided.
        wins = (Leaderboard(spec, hidden=False) if rank else leaderboard(spec)).leaders()
    else:
        wins = list(wins_on(result.setup, viewer)[:2])
    return next((win for win in wins if win != result), None)
