"""Verdicts: which searches to run, in which order, and what their outcomes prove."""

from dataclasses import dataclass
from enum import StrEnum

from games.rules import Board, Line
from games.solver import rulesets
from games.solver.estimates import CAREFUL, QUICK, SHORT
from games.solver.lines import complete_line, moves_to
from games.solver.positions import Position, position_of
from games.solver.rulesets import Ruleset
from games.solver.searches import beam, best_first

BUDGET = 2_000_000
PAR_WIDTH = 2500

# Each quick search's weights and budget. One that has not won within its budget is usually stuck
# in a dead end, so a new one does better.
_ALLOWANCES = ((QUICK, 300), (CAREFUL, 700), (SHORT, 1500))
_BEAMS = ((CAREFUL, 40), (SHORT, 150), (CAREFUL, 500))
_LONGEST_LINE = 100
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


def solve(board: Board, *, budget: int = BUDGET) -> Answer:
    """The verdict is unknown if `budget` positions do not settle it. Raises `Malformed`."""
    return solve_avoiding(set(), board, budget)


def solve_avoiding(dead: set[int], board: Board, budget: int) -> Answer:
    """`dead` holds the keys of positions that are proved lost, and gains those proved now."""
    start = position_of(board)
    if board.won:
        return _winnable(Line(board, ()), 0)
    if start[0] in dead:
        return Answer(Verdict.UNWINNABLE, 0)

    win, spent = _look_for_a_win(start, rulesets.forward(board.variant), budget, dead)
    if win:
        return _winnable(Line(board, moves_to(win, board.variant)), spent)

    complete = best_first(start, rulesets.complete(board.variant), QUICK, budget - spent, dead)
    spent += complete.expanded
    if complete.exhausted:
        dead |= complete.exhausted
        return Answer(Verdict.UNWINNABLE, spent)
    if not complete.win:
        return Answer(Verdict.UNKNOWN, spent)

    line = complete_line(board, complete.win)
    if not line.autoplay:
        allowance = min(_BUDGET_TO_KEEP_AUTOPLAY, budget - spent)
        other = best_first(start, rulesets.with_take_backs(board.variant), QUICK, allowance, dead)
        spent += other.expanded
        line = Line(board, moves_to(other.win, board.variant)) if other.win else line
    return _winnable(line, spent)


def shorten(answer: Answer, *, width: int = PAR_WIDTH) -> Answer:
    """Look for a shorter line. Time grows with `width`; no width promises the shortest."""
    if answer.line is None:
        return answer
    board = answer.line.start
    max_moves = len(answer.line.moves) - 1
    outcome = beam(
        position_of(board),
        rulesets.forward(board.variant),
        SHORT,
        width,
        max_moves,
        budget=width * max_moves,
    )
    spent = answer.positions + outcome.expanded
    if outcome.win:
        return _winnable(Line(board, moves_to(outcome.win, board.variant)), spent)
    return Answer(Verdict.WINNABLE, spent, answer.line)


def _look_for_a_win(
    start: Position, ruleset: Ruleset, budget: int, dead: set[int]
) -> tuple[Position | None, int]:
    """Quick searches, whose failure proves nothing. Returns any win, and the positions expanded."""
    spent = 0
    for weights, allowance in _ALLOWANCES:
        outcome = best_first(start, ruleset, weights, min(allowance, budget - spent), dead)
        spent += outcome.expanded
        if outcome.win or outcome.exhausted:
            return outcome.win, spent
    for weights, width in _BEAMS:
        outcome = beam(start, ruleset, weights, width, _LONGEST_LINE, budget - spent)
        spent += outcome.expanded
        if outcome.win:
            break
    return outcome.win, spent


def _winnable(line: Line, positions: int) -> Answer:
    if not line.boards()[-1].won:
        raise AssertionError(f"The search and the rules disagree about {line}")
    return Answer(Verdict.WINNABLE, positions, line)
