"""Replaying a written solution, in each reading until one wins."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from games.notation.fc_solve import as_fc_solve_reads
from games.notation.moves import BareMove, Reading, resolve
from games.notation.solutions import Solution, read_solutions
from games.refusal import Malformed
from games.rules import DECK, Board, IllegalMove, Line, take_turn

# Catalogs leave auto-played cards out. fc-solve writes out every move, and means one card.
_BARE_MOVES = {
    True: (BareMove.CELLS_PLUS_ONE, BareMove.LONGEST_RUN, BareMove.ONE_CARD),
    False: (BareMove.ONE_CARD, BareMove.CELLS_PLUS_ONE, BareMove.LONGEST_RUN),
}


@dataclass(frozen=True, slots=True)
class Check:
    """The reading that won or, if none did, the one that got furthest."""

    reading: Reading
    line: Line
    """The moves that were played."""
    error: str | None = None
    note: str | None = None
    """Says so if there are moves after the win, or why a correct line may have failed."""

    @property
    def won(self) -> bool:
        return self.error is None


def check(solution: Solution, start: Board | None = None) -> Check:
    """`start` is for a solution that names no deal or board. Raises `Malformed`."""
    tried = []
    starts = [start_of(solution, start)]
    if solution.from_fc_solve and not solution.board and as_fc_solve_reads(starts[0]) != starts[0]:
        starts.append(as_fc_solve_reads(starts[0]))
    for attempt in chain(*(_attempts(solution, board) for board in starts)):
        if attempt.won and attempt.note is None:
            return attempt
        tried.append(attempt)
    best = max(tried, key=lambda attempt: (attempt.won, len(attempt.line.moves)))
    has_counts = any(move.cards for move in solution.moves)
    if solution.from_fc_solve and not (best.won or has_counts) and best.reading.bare_move:
        note = (
            "With -sn, fc-solve leaves out how many cards go to an empty column: run it with -snx"
        )
        return replace(best, note=note)
    return best


def read_line(text: str) -> Line:
    """The win that `write_solution` wrote. Raises `Malformed`."""
    checked = check(read_solutions(text)[0])
    if checked.error:
        raise Malformed(checked.error)
    return checked.line


def start_of(solution: Solution, given: Board | None) -> Board:
    """Raises `Malformed` if there are two different boards to start from, or none."""
    named, place = solution.start, f"Line {solution.line_number}"
    if solution.from_fc_solve and given and named == as_fc_solve_reads(given):
        return named
    if named and given and named != given and not solution.deal_is_from_title:
        what = f"deal {solution.deal}" if solution.deal else "a board of its own"
        raise Malformed(f"{place}: This solution is for {what}, not for the one given beside it")
    if start := given or named:
        return start
    raise Malformed(f"{place}: These moves have no deal: give one, or write #N above them")


def _attempts(solution: Solution, start: Board) -> Iterator[Check]:
    for autoplay, bare_moves in _BARE_MOVES.items():
        if solution.autoplay in (None, autoplay):
            for bare_move in bare_moves:
                yield (attempt := _replay(solution, start, autoplay, bare_move))
                if attempt.reading.bare_move is None:
                    break


def _replay(solution: Solution, start: Board, autoplay: bool, bare_move: BareMove) -> Check:
    board, reading = start, Reading(autoplay, None)
    played, error, note = [], None, None
    for number, written in enumerate(solution.moves, 1):
        if board.won:
            last = len(solution.moves)
            surplus = (
                f"Move {last} ({written}) is" if number == last else f"Moves {number}-{last} are"
            )
            note = f"{surplus} surplus: the game is won by then"
            break
        if written.is_bare(board):
            reading = Reading(autoplay, bare_move)
        try:
            move = resolve(board, written, bare_move, solution.cells)
            board = take_turn(board, move, autoplay=autoplay).board
        except IllegalMove as refusal:
            error = f"Move {number} ({written}): {refusal}"
            break
        played.append(move)
    if solution.verdict:
        error = f"It is listed as {solution.verdict}, so there is no line to check"
    elif error is None and not board.won:
        ending = f"The line stops after move {len(played)}" if played else "There are no moves"
        error = f"{ending}, with {board.cards_home} of {len(DECK)} cards home"
    return Check(reading, Line(start, tuple(played), autoplay), error, note)
