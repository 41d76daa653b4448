"""Where a game was lost."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.rules import Board
from games.solver.solving import BUDGET, Verdict, solve_avoiding

_BUDGET_ONCE_SPENT = 3000


@dataclass(frozen=True, slots=True)
class Loss:
    """Boards are counted by the moves that led to them. Those between the two are unknown."""

    verdict: Verdict
    """On the last board."""
    last_winnable: int | None
    first_lost: int | None

    @property
    def losing_move(self) -> int | None:
        """The number of the move from a winnable board to a lost one, if both are proved."""
        proved = self.last_winnable is not None and self.last_winnable + 1 == self.first_lost
        return self.first_lost if proved else None


def find_loss(boards: Sequence[Board], *, budget: int = BUDGET) -> Loss:
    """`boards` are a game's: its start, and the board after each move.

    It walks back from the end. What one board is proved to lead to, the one before need not
    search again. If the budget runs out, it goes on in growing strides to find a winnable board.
    """
    dead: set[int] = set()
    last_winnable = first_lost = None
    at, stride = len(boards) - 1, 1
    while at >= 0:
        answer = solve_avoiding(dead, boards[at], max(budget, _BUDGET_ONCE_SPENT))
        if answer.verdict is Verdict.WINNABLE:
            last_winnable = at
            break
        if answer.verdict is Verdict.UNWINNABLE:
            first_lost = at
        budget -= answer.positions
        at = max(0, at - stride) if at else -1
        stride *= 2 if budget <= 0 else 1

    if last_winnable == len(boards) - 1:
        return Loss(Verdict.WINNABLE, last_winnable, None)
    verdict = Verdict.UNKNOWN if first_lost is None else Verdict.UNWINNABLE
    return Loss(verdict, last_winnable, first_lost)
