"""Wins of the fewest moves, over every legal move and with auto-play on.

The proof is a breadth-first search for a win of n moves, which drops a position whose depth and
lower bound add up to more than n. It starts with the board's lower bound as n, and raises n by one
each time that it runs out of positions. It stops when n reaches the beam's best line, and gives up
if one round holds about four million positions.
"""

from games.rules import DECK, Board, Line
from games.solver.compiled import kernel
from games.solver.lines import replayed_line
from games.solver.searches import beam, deepening, position_of, run
from games.solver.solving import BUDGET, Answer, Verdict, solve
from games.solver.weights import SHORT

# The beam finds short lines sooner, but only the deepening search proves one shortest. So they
# take turns, each longer than the last, and the proof gets most of the positions.
_WIDTHS = (10, 100, 1000, 10_000)
_PROOF_POSITIONS_PER_BEAM_POSITION = 5


def fewest_moves_bound(board: Board) -> int:
    """No win has fewer moves. It takes no search. Raises `Malformed`."""
    return kernel.LowerBound(position_of(board)).moves_needed(0, len(DECK))


def shortest(board: Board, *, budget: int = BUDGET) -> Answer:
    """The shortest line that `budget` positions find, `optimal` if they also prove it so.

    The verdict is that of `solve`. Raises `Malformed`.
    """
    return shortest_from(solve(board, budget=budget), budget=budget)


def shortest_from(answer: Answer, *, budget: int = BUDGET) -> Answer:
    """Go on from `answer`, whose positions count against `budget`."""
    if (line := answer.line) is None or answer.optimal:
        return answer
    if not line.moves:
        return Answer(Verdict.WINNABLE, answer.positions, line, optimal=True)

    board, spent = line.start, answer.positions
    proof = deepening(board, _moves_to_beat(line))
    for width in _WIDTHS:
        left = budget - spent - proof.expanded
        max_moves = _moves_to_beat(line)
        if proof.is_over() or left < max_moves:
            break
        found = beam(board, SHORT, min(width, left // max_moves), max_moves, left)
        spent += found.expanded
        line = replayed_line(board, found.win) if found.win else line
        proof.limit_to(_moves_to_beat(line))
        run(proof, min(budget - spent, _PROOF_POSITIONS_PER_BEAM_POSITION * width * max_moves))
    if win := run(proof, budget - spent).win:
        line = replayed_line(board, win)
    optimal = line.autoplay and len(line.moves) == proof.fewest
    return Answer(Verdict.WINNABLE, spent + proof.expanded, line, optimal)


def win_within(board: Board, moves: int, *, budget: int = BUDGET) -> Answer:
    """An optimal line of at most so many moves. `UNWINNABLE` means that there is none.

    Raises `Malformed`.
    """
    search = deepening(board, moves)
    if board.won and moves >= 0:
        return Answer(Verdict.WINNABLE, 0, Line(board, ()), optimal=True)
    outcome = run(search, budget)
    if outcome.win:
        line = replayed_line(board, outcome.win)
        return Answer(Verdict.WINNABLE, outcome.expanded, line, optimal=True)
    verdict = Verdict.UNWINNABLE if search.fewest > moves else Verdict.UNKNOWN
    return Answer(verdict, outcome.expanded)


def _moves_to_beat(line: Line) -> int:
    """The length of the longest win that would be better. One with auto-play on is preferred."""
    return len(line.moves) - line.autoplay
