"""Replaying a written solution, in each reading until one wins."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from games.notation.fc_solve import NO_SOLUTION, with_cells_packed
from games.notation.moves import BareMove, Interpretation, WrittenMove, resolve
from games.notation.solutions import Solution, read_solutions
from games.notation.text import fault_at
from games.refusal import Malformed, Message, gettext_noop
from games.rules import Board, IllegalMove, Line, Variant, take_turn

# Catalogs leave auto-played cards out. fc-solve writes out every move, and means one card.
_BARE_MOVES = {
    True: (BareMove.CELLS_PLUS_ONE, BareMove.LONGEST_RUN, BareMove.ONE_CARD),
    False: (BareMove.ONE_CARD, BareMove.CELLS_PLUS_ONE, BareMove.LONGEST_RUN),
}
_NO_LINE = {
    "unwinnable": gettext_noop("It is listed as unwinnable, so there is no line to check"),
    "unknown": gettext_noop("It is listed as unknown, so there is no line to check"),
    "unsolved": NO_SOLUTION,
}
_NO_COUNTS = gettext_noop(
    "With -sn, fc-solve leaves out how many cards go to an empty column: run it with -snx"
)


@dataclass(frozen=True, slots=True)
class Check:
    """The reading that won or, if none did, the one that got furthest."""

    reading: Interpretation
    line: Line
    """The moves that were played."""
    error: str | None = None
    note: str | None = None
    """Says so if there are moves after the win, or why a correct line may have failed."""
    translatable_error: Message | None = field(default=None, compare=False, repr=False)
    translatable_note: Message | None = field(default=None, compare=False, repr=False)

    @property
    def won(self) -> bool:
        return self.error is None


def check(solution: Solution, start: Board | None = None) -> Check:
    """`start` is for a solution that names no deal or board. Raises `Malformed`."""
    tried = []
    for attempt in _attempts(solution, start_of(solution, start)):
        if attempt.won and attempt.note is None:
            return attempt
        tried.append(attempt)
    best = max(tried, key=lambda attempt: (attempt.won, len(attempt.line.moves)))
    has_counts = any(move.cards for move in solution.moves)
    if solution.from_fc_solve and not (best.won or has_counts) and best.reading.bare_move:
        return _result(best.reading, best.line, best.translatable_error, Message(_NO_COUNTS))
    return best


def read_line(text: str, variant: Variant | None = None) -> Line:
    """The win that `write_solution` wrote. Raises `Malformed`."""
    checked = check(read_solutions(text, variant=variant)[0])
    if error := checked.translatable_error:
        raise Malformed(error.template, **error.params)
    return checked.line


def start_of(solution: Solution, given: Board | None) -> Board:
    """Raises `Malformed` if there are two different boards to start from, or none."""
    named = solution.start
    if solution.from_fc_solve and given and named == with_cells_packed(given):
        return named
    if given and given.variant != solution.variant:
        fault = gettext_noop("This solution is for %(variant)s, but the board beside it is not")
    elif named and given and named != given and not solution.deal_is_from_title:
        fault = (
            gettext_noop("This solution is for deal %(deal)s, not for the one given beside it")
            if solution.deal
            else gettext_noop(
                "This solution is for a board of its own, not for the one given beside it"
            )
        )
    elif start := given or named:
        return start
    else:
        fault = gettext_noop("These moves have no deal: give one, or write #N above them")
    reason = Message(fault, variant=solution.variant.name, deal=solution.deal)
    raise fault_at(solution.line_number, reason)


def _attempts(solution: Solution, start: Board) -> Iterator[Check]:
    for autoplay, bare_moves in _BARE_MOVES.items():
        if solution.autoplay in (None, autoplay):
            for bare_move in bare_moves:
                yield (attempt := _replay(solution, start, autoplay, bare_move))
                if attempt.reading.bare_move is None:
                    break
    if solution.from_fc_solve and not solution.board and with_cells_packed(start) != start:
        yield from _attempts(solution, with_cells_packed(start))


def _replay(solution: Solution, start: Board, autoplay: bool, bare_move: BareMove) -> Check:
    board, reading = start, Interpretation(autoplay, None)
    played, error, note = [], None, None
    for number, written in enumerate(solution.moves, 1):
        if board.won:
            note = _surplus(number, len(solution.moves), written)
            break
        if written.is_bare(board):
            reading = Interpretation(autoplay, bare_move)
        try:
            move = resolve(board, written, bare_move, solution.cells)
            board = take_turn(board, move, autoplay=autoplay).board
        except IllegalMove as refusal:
            illegal = gettext_noop("Move %(number)s (%(move)s): %(reason)s")
            error = Message(illegal, number=number, move=str(written), reason=refusal.translatable)
            break
        played.append(move)
    if solution.verdict:
        error = Message(_NO_LINE[solution.verdict])
    elif error is None and not board.won:
        unfinished = (
            gettext_noop("The line stops after move %(moves)s, with %(home)s of 52 cards home")
            if played
            else gettext_noop("There are no moves, with %(home)s of 52 cards home")
        )
        error = Message(unfinished, moves=len(played), home=board.cards_home)
    return _result(reading, Line(start, tuple(played), autoplay), error, note)


def _surplus(first: int, last: int, written: WrittenMove) -> Message:
    if first == last:
        one = gettext_noop("Move %(number)s (%(move)s) is surplus: the game is won by then")
        return Message(one, number=first, move=str(written))
    several = gettext_noop("Moves %(first)s-%(last)s are surplus: the game is won by then")
    return Message(several, first=first, last=last)


def _result(
    reading: Interpretation, line: Line, error: Message | None, note: Message | None
) -> Check:
    return Check(
        reading, line, str(error) if error else None, str(note) if note else None, error, note
    )
