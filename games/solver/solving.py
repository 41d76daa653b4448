"""Verdicts: which searches to run, in which order, and what their outcomes prove."""

from dataclasses import dataclass
from enum import StrEnum

from games.rules import Board, Line
from games.rules.board import check_complete
from games.rules.lines import Step
from games.solver.compiled import kernel
from games.solver.lines import complete_line, replayed_line
from games.solver.searches import Ruleset, beam, best_first, position_of
from games.solver.weights import CAREFUL, QUICK, SHORT, THOROUGH

BUDGET = 2_000_000
PAR_WIDTH = 2500

# Each quick search's weights and budget. One that has not won within its budget is usually stuck
# in a dead end, so a new one does better.
_ALLOWANCES = ((QUICK, 300), (CAREFUL, 700), (THOROUGH, 7000))
_BUDGET_TO_KEEP_AUTOPLAY = 10_000


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Answer:
    verdict: Verdict
    positions: int
    """How many were expanded."""
    line: Line | None = None
    """A win that the rules have replayed, whenever the verdict is winnable."""
    optimal: bool = False
    """Whether it is proved that no win with auto-play on has fewer moves than `line`."""


def solve(board: Board, *, budget: int = BUDGET) -> Answer:
    """The verdict is unknown if `budget` positions do not settle it. Raises `Malformed`."""
    return solve_avoiding(None, board, budget)


def solve_avoiding(dead: kernel.Table | None, board: Board, budget: int) -> Answer:
    """`dead` holds positions of this variant that are proved lost, and gains those proved now."""
    if board.won:
        check_complete(board)
        return Answer(Verdict.WINNABLE, 0, Line(board, ()))
    if dead and dead.has(position_of(board)):
        return Answer(Verdict.UNWINNABLE, 0)

    win, spent = _look_for_a_win(board, budget, dead)
    if win:
        return Answer(Verdict.WINNABLE, spent, replayed_line(board, win))

    complete = best_first(board, Ruleset.COMPLETE, THOROUGH, budget - spent, dead)
    spent += complete.expanded
    if complete.exhausted:
        return Answer(Verdict.UNWINNABLE, spent)
    if not complete.win:
        return Answer(Verdict.UNKNOWN, spent)

    line = complete_line(board, complete.win)
    if not line.autoplay:
        allowance = min(_BUDGET_TO_KEEP_AUTOPLAY, budget - spent)
        other = best_first(board, Ruleset.WITH_TAKE_BACKS, THOROUGH, allowance, dead)
        spent += other.expanded
        line = replayed_line(board, other.win) if other.win else line
    return Answer(Verdict.WINNABLE, spent, line)


def shorten(answer: Answer, *, width: int = PAR_WIDTH) -> Answer:
    """Look for a shorter line. Time grows with `width`; no width promises the shortest."""
    if answer.line is None or answer.optimal:
        return answer
    board = answer.line.start
    max_moves = len(answer.line.moves) - 1
    outcome = beam(board, SHORT, width, max_moves, budget=width * max_moves)
    line = replayed_line(board, outcome.win) if outcome.win else answer.line
    return Answer(Verdict.WINNABLE, answer.positions + outcome.expanded, line)


def _look_for_a_win(
    board: Board, budget: int, dead: kernel.Table | None
) -> tuple[list[Step] | None, int]:
    """Quick searches, whose failure proves nothing. Returns any win, and the positions expanded."""
    spent = 0
    for weights, allowance in _ALLOWANCES:
        outcome = best_first(board, Ruleset.FORWARD, weights, min(allowance, budget - spent), dead)
        spent += outcome.expanded
        if outcome.win or outcome.exhausted:
            break
    return outcome.win, spent
