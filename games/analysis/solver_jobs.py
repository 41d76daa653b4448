"""The jobs that run in the solver's processes. This module must not import Django."""

from collections.abc import Collection, Sequence

from games import solver
from games.rules import Board, Line, Setup

# Enough to prove the hardest lost deal of the first million.
LIVE_BUDGET = 100_000
REVIEW_BUDGET = 200_000
_HINT_WIDTH = 100
_REVIEW_WIDTH = 500
_LONG_LINE_MOVES = 55
NEAR_THE_END_MOVES = 15
_NEAR_THE_END_BUDGET = 20_000

ANY_DIFFICULTY = ""


def find_hint_line(boards: Sequence[Board], *, autoplay: bool) -> tuple[solver.Loss, Line | None]:
    """Whether the game can still be won and, if so, a short win from its last board."""
    loss = solver.find_loss(boards, budget=LIVE_BUDGET)
    if loss.verdict is not solver.Verdict.WINNABLE:
        return loss, None
    line = _short_line(boards[-1], LIVE_BUDGET, _HINT_WIDTH)
    if line and len(line.moves) <= NEAR_THE_END_MOVES:
        line = finish_soonest(line)
    return loss, line.written_out() if line and not autoplay else line


def finish_soonest(win: Line) -> Line:
    """`win` itself, unless a small search finds a shorter one."""
    known = solver.Answer(solver.Verdict.WINNABLE, 0, win)
    return solver.shortest_from(known, budget=_NEAR_THE_END_BUDGET).line or win


def find_review_line(setup: Setup) -> Line | None:
    return _short_line(setup.board, REVIEW_BUDGET, _REVIEW_WIDTH)


def find_own_lines(setup: Setup, *, with_par: bool) -> list[Line]:
    """The wins that this site and its command line would give a player who asked for one."""
    board = setup.board
    widths = [_HINT_WIDTH, _REVIEW_WIDTH, solver.PAR_WIDTH] if with_par else [_HINT_WIDTH]
    lines = [_short_line(board, REVIEW_BUDGET, width) for width in widths]
    return [line for line in (solver.solve(board, budget=REVIEW_BUDGET).line, *lines) if line]


def find_par(setup: Setup) -> tuple[Line | None, solver.Difficulty]:
    board = setup.board
    return _short_line(board, solver.BUDGET, solver.PAR_WIDTH), solver.measure_difficulty(board)


def measure_deal(setup: Setup) -> tuple[solver.Verdict, int | None, solver.Difficulty | None]:
    """The verdict on any deal and, if it can be won, its par and difficulty."""
    verdict = solver.solve(setup.board, budget=REVIEW_BUDGET).verdict
    if verdict is not solver.Verdict.WINNABLE:
        return verdict, None, None
    line, difficulty = find_par(setup)
    return verdict, len(line.moves) if line else None, difficulty


def prove_par(setup: Setup, par: int) -> bool:
    """Whether the solver can show that no win with auto-play on has fewer moves."""
    shorter = solver.win_within(setup.board, par - 1, budget=solver.BUDGET)
    return shorter.verdict is solver.Verdict.UNWINNABLE


def grade_deal(setup: Setup, wanted: Collection[str], budget: int) -> str | None:
    """Which of the `wanted` difficulties the deal has. None if none, or if it was not won.

    A win with a take-back does not count, since a strict game allows none.
    """
    board = setup.board
    line = solver.solve(board, budget=budget).line
    if line is None or _takes_back(line):
        return None
    grade = ANY_DIFFICULTY if ANY_DIFFICULTY in wanted else solver.measure_difficulty(board).value
    return grade if grade in wanted else None


def _takes_back(line: Line) -> bool:
    turns = zip(line.boards(), line.moves, strict=False)
    return any(board.is_home(move.card) for board, move in turns)


def _short_line(board: Board, budget: int, width: int) -> Line | None:
    answer = solver.shorten(solver.solve(board, budget=budget), width=width)
    if answer.line and len(answer.line.moves) > _LONG_LINE_MOVES:
        # On a hard board, the whole beam of the search can run into one dead end. Try a wider one.
        answer = solver.shorten(answer, width=4 * width)
    return answer.line
