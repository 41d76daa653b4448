"""Where a game was lost."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from games.rules import Board, Variant
from games.solver.compiled import kernel
from games.solver.solving import BUDGET, Verdict, solve_avoiding

_BUDGET_ONCE_SPENT = 3000


@dataclass(frozen=True, slots=True)
class Loss:
    """A board's number is that of the move that led to it. Boards between the two are unknown."""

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

    It walks back from the end, and never searches a position again that it has proved lost.
    If the budget runs out, it goes on in growing steps to find a winnable board.
    """
    # A position's key leaves out the variant, and a proof holds only for one.
    dead: defaultdict[Variant, kernel.Table] = defaultdict(kernel.Table)
    last_winnable = first_lost = None
    at, stride = len(boards) - 1, 1
    while at >= 0:
        board = boards[at]
        answer = solve_avoiding(dead[board.variant], board, max(budget, _BUDGET_ONCE_SPENT))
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
