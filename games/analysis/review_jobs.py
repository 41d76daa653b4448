"""Where a win wasted moves. This runs in the solver's processes, so it must not import Django."""

from collections.abc import Sequence
from heapq import nlargest
from typing import NamedTuple

from games import solver
from games.rules import HOME, Board, Move, is_safe

MAX_MEASURED_MOVES = 250
"""Of a longer win, only the end is measured."""
_BUDGET = 3000
_SECOND_LOOK_BUDGET = 30_000
# With these, even an uncompiled solver is done before the pool stops waiting for it.
_MAX_SECOND_LOOKS = 10


class MoveCost(NamedTuple):
    """How a move changed the length of the shortest win that is known, with auto-play on."""

    before: int
    after: int
    better: Move | None
    """How the shorter win begins, if the move wasted any."""

    @property
    def wasted(self) -> int:
        return self.after + 1 - self.before if self.better else 0


class _Win(NamedTuple):
    length: int
    first: Move | None


def measure_moves(boards: Sequence[Board], moves: Sequence[Move]) -> list[MoveCost]:
    """The cost of each of a win's last moves. `boards` are its start, and one after each move."""
    boards, moves = boards[-MAX_MEASURED_MOVES - 1 :], moves[-MAX_MEASURED_MOVES:]
    wins = [_search(board, _BUDGET) for board in boards]
    # A move can look bad only because the search after it was unlucky, so those get a longer one.
    numbered = enumerate(_costs(boards, moves, wins), 1)
    for at, cost in nlargest(_MAX_SECOND_LOOKS, numbered, key=lambda each: each[1].wasted):
        if cost.wasted > 1:
            again = _search(boards[at], _SECOND_LOOK_BUDGET)
            wins[at] = again if again and again.length < cost.after else wins[at]
    return _costs(boards, moves, wins)


def _search(board: Board, budget: int) -> _Win | None:
    line = solver.shortest(board, budget=budget).line
    if line is None or not line.autoplay:
        return None
    return _Win(len(line.moves), next(iter(line.moves), None))


def _costs(
    boards: Sequence[Board], moves: Sequence[Move], wins: Sequence[_Win | None]
) -> list[MoveCost]:
    """From the end, because the player's move and the best win after it is a known win too."""
    costs, after = [], 0
    for board, move, win in reversed(list(zip(boards, moves, wins, strict=False))):
        before, better = after + 1, None
        if win and win.length < before:
            # With auto-play off, a player has to make the moves that the solver gets for nothing.
            is_blameless = move == win.first or (move.to == HOME and is_safe(board, move.card))
            before, better = win.length, None if is_blameless else win.first
        costs.append(MoveCost(before, after, better))
        after = before
    return costs[::-1]
