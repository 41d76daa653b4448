"""Solutions as text: moves in standard notation, each set under its heading."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from games import rules
from games.notation import fc_solve
from games.notation.boards import board_in, has_label, is_foundations
from games.notation.headings import Heading, read_cells_line, read_heading, write_heading
from games.notation.moves import (
    FOUNDATION,
    WrittenMove,
    is_ambiguous,
    not_a_move,
    parse_move,
    split_joined_moves,
    write_move,
)
from games.notation.text import TextLine, read_lines, words_of
from games.notation.variant_names import agreed, variant_named_in
from games.refusal import Malformed, Message, gettext_noop

MAX_SOLUTIONS_BYTES = 16 * 2**20
MAX_MOVES = 25_000
"""More than the longest game has, even with every move home written out."""

_BESIDE_THE_MOVES = re.compile(
    r"""
    ^(?:solution|move):           # a label,
    | ^moves:(?!\s*[0-9]+$)       # but not that of a count
    | \b[0-9]{1,5}[.)]\s(?=\s*\w) # a move's number
    | \((?![cdhs]\))[^()]*\)      # a remark, but not a take-back's suit
    """,
    re.IGNORECASE | re.VERBOSE,
)
_JOINED_MOVES = re.compile(r"(?![0-9]+$)(?:[1-8a-d][1-8a-dhfr]){5}", re.I)
_PROSE = re.compile(r"[^\W\d_]{3}")
_MOVES_PER_LINE = 10


@dataclass(frozen=True, slots=True)
class Solution:
    """As it was written. Only `check` can tell which cards its moves mean."""

    line_number: int
    moves: tuple[WrittenMove, ...]
    deal: int | None = None
    board: rules.Board | None = None
    """A board that was written out above the moves."""
    cells: int = rules.FREECELL.cells
    """How many cells the moves may use."""
    autoplay: bool | None = None
    """None unless the heading says."""
    verdict: str | None = None
    """Why there are no moves: a heading's `unwinnable` or `unknown`, or fc-solve's `unsolved`."""
    deal_is_from_title: bool = False
    from_fc_solve: bool = False
    variant: rules.Variant = rules.FREECELL

    @property
    def start(self) -> rules.Board | None:
        return self.board or (rules.deal(self.deal, self.variant) if self.deal else None)


def write_solution(line: rules.Line, deal: int | None = None, remark: str = "") -> str:
    """Text that has just one reading. `remark` goes into the heading."""
    steps = zip(line.boards(), line.moves, strict=False)
    words = [str(write_move(board, move)) for board, move in steps]
    setting = f"auto-play {'on' if line.autoplay else 'off'}"
    heading = write_heading(line.start, deal, f"{remark}, {setting}" if remark else setting)
    rows = (words[at : at + _MOVES_PER_LINE] for at in range(0, len(words), _MOVES_PER_LINE))
    return heading + "".join(" ".join(row) + "\n" for row in rows)


def read_solutions(
    text: str | bytes, max_bytes: int = MAX_SOLUTIONS_BYTES, variant: rules.Variant | None = None
) -> list[Solution]:
    """At least one. Titles and remarks are skipped. Raises `Malformed`.

    `variant` is for solutions that name none, which are otherwise classic FreeCell.
    """
    drafts = [_Draft(TextLine(1, ""), Heading(is_title=True, variant=variant))]
    for line in read_lines(text, max_bytes):
        if not line.text:
            continue
        # A title with no moves of its own gives its variant to the headings below it.
        last = drafts[-1]
        inherited = (
            last.heading.variant if last.heading.is_title and not last.has_moves else variant
        )
        try:
            heading = read_heading(line.text, inherited)
        except Malformed as error:
            raise line.fault(error) from None
        if heading and (
            not heading.is_title or drafts[-1].has_moves or drafts[-1].heading.is_title
        ):
            variant = inherited
            drafts.append(_Draft(line, heading))
            drafts[-1].take(line._replace(raw=heading.moves))
        else:
            drafts[-1].take(line)
    if solutions := [
        draft.finish() for draft in drafts if draft.has_moves or not draft.heading.is_title
    ]:
        return solutions
    if drafts[-1].heading.verdict == "unsolved":
        raise Malformed(fc_solve.NO_SOLUTION)
    raise Malformed(
        gettext_noop(
            "There are no moves in the text: write source then destination, as in 5a 26 7h"
        )
    )


@dataclass(slots=True)
class _Draft:
    """A solution whose lines are still being read."""

    first_line: TextLine
    heading: Heading
    moves: list[WrittenMove] = field(default_factory=list)
    boards: list[list[TextLine]] = field(default_factory=list)
    """The lines of each board above the first move. fc-solve can print boards and no moves."""
    possible_fault: Malformed | None = None
    """The fault of a line that is a footer if no moves follow it, and a typo if some do."""
    from_fc_solve: bool = False
    in_picture: bool = False
    rows_of_cells: int = 0
    """How many the current picture has shown. It is 0 again once its columns begin."""
    has_joined_moves: bool = False

    def take(self, line: TextLine) -> None:
        if line.text == fc_solve.FIRST_LINE:
            self.from_fc_solve = True
        elif line.text in fc_solve.UNSOLVED_LINES:
            self.heading = self.heading._replace(verdict="unsolved")
        elif headers := fc_solve.picture_headers(line):
            self.in_picture, self.rows_of_cells = True, 0
            for header in headers:
                self._take_board_line(header)
        elif self.in_picture:
            self._take_picture_line(line)
        elif has_label(line, self.variant):
            self._take_board_line(line)
        elif not self.moves and (cells := read_cells_line(line, self.variant)) is not None:
            self.heading = self.heading._replace(cells=cells)
        else:
            if not self.moves:
                self._take_variant(line)
            self._take_moves(line)

    @property
    def variant(self) -> rules.Variant:
        return self.heading.variant or rules.FREECELL

    @property
    def has_moves(self) -> bool:
        return bool(self.moves or self.boards[1:])

    def finish(self) -> Solution:
        heading = self.heading
        board = board_in(self.boards[0], self.variant) if self.boards else None
        deal = None if board and heading.is_title else heading.deal
        if deal and board and board != rules.deal(deal, self.variant):
            other = gettext_noop("The board below is not deal %(deal)s: write #board")
            raise self.first_line.fault(Message(other, deal=deal))
        moves = (*self._moves_from(board), *self.moves) if board else tuple(self.moves)
        targets = {move.target for move in moves}
        if {FOUNDATION, rules.HOME} <= targets and FOUNDATION not in self.variant.places:
            both = gettext_noop('The moves use both "f" and "h": write each cell by its own letter')
            raise self.first_line.fault(Message(both))
        return Solution(
            line_number=self.first_line.number,
            moves=moves,
            deal=deal,
            board=board,
            cells=self.variant.cells if heading.cells is None else heading.cells,
            autoplay=heading.autoplay,
            verdict=None if moves else heading.verdict,
            deal_is_from_title=heading.is_title and deal is not None,
            from_fc_solve=self.from_fc_solve,
            variant=self.variant,
        )

    def _take_variant(self, line: TextLine) -> None:
        try:
            variant = agreed(self.heading.variant, variant_named_in(line.text))
        except Malformed as error:
            raise line.fault(error) from None
        self.heading = self.heading._replace(variant=variant)

    def _take_picture_line(self, line: TextLine) -> None:
        """Three dashes stand under each cell, and two above each column."""
        if line.text.startswith("="):
            self.in_picture = False
        elif line.text.startswith("---"):
            self.rows_of_cells += 1
        elif line.text.startswith("--") or not self.rows_of_cells:
            self.rows_of_cells = 0
            self._take_board_line(line)
        elif not self.moves:
            board = self.boards[-1]
            board[-1] = fc_solve.with_more_cells(board[-1], line, self.rows_of_cells)

    def _take_board_line(self, line: TextLine) -> None:
        if self.moves:
            # fc-solve can print the board again after every move.
            return
        if not self.boards or (is_foundations(line) and any(map(is_foundations, self.boards[-1]))):
            self._check_length(line, len(self.boards))
            self.boards.append([])
        self.boards[-1].append(line)

    def _moves_from(self, before: rules.Board) -> Iterator[WrittenMove]:
        """The moves that lead from the first printed board through all the others."""
        for lines in self.boards[1:]:
            after = board_in(lines, self.variant)
            if (move := fc_solve.move_between(before, after)) is None:
                gap = gettext_noop("No single move leads to this board from the one above it")
                raise lines[0].fault(Message(gap))
            yield move
            before = after

    def _take_moves(self, line: TextLine) -> None:
        bare = words_of(_BESIDE_THE_MOVES.sub(" ", line.text))
        words = [word.removesuffix(".") for word in bare if any(map(str.isalnum, word))]
        try:
            sentence = fc_solve.parse_sentence(words, self.variant)
        except Malformed as error:
            raise line.fault(error) from None
        if sentence:
            self._add(line, [sentence])
            return
        words = [part for word in words for part in self._split(word)]
        parsed = [parse_move(word, self.variant) for word in words]
        moves = list(filter(None, parsed))
        if len(moves) == len(words):
            self._add(line, moves)
            return
        others = [word for word, move in zip(words, parsed, strict=True) if move is None]
        fault = line.fault(not_a_move(others[0], self.variant))
        is_prose = any(map(_PROSE.search, others))
        if not is_prose and is_ambiguous(others[0], self.variant):
            raise fault
        if len(moves) > (len(others) if is_prose else 0) or _JOINED_MOVES.match(line.text):
            raise fault
        if self.moves and (not is_prose or parsed[0]):
            self.possible_fault = self.possible_fault or fault

    def _split(self, word: str) -> list[str]:
        """After moves with no spaces between them, a short word can be their last line."""
        moves = split_joined_moves(word, self.variant, however_few=self.has_joined_moves)
        self.has_joined_moves |= bool(moves)
        return moves or [word]

    def _add(self, line: TextLine, moves: list[WrittenMove]) -> None:
        if moves and self.possible_fault:
            raise self.possible_fault
        self.moves += moves
        self._check_length(line, len(self.moves))

    def _check_length(self, line: TextLine, moves: int) -> None:
        if moves > MAX_MOVES:
            raise line.fault(too_many_moves(MAX_MOVES))


def too_many_moves(limit: int) -> Message:
    return Message(gettext_noop("A solution can have at most %(limit)s moves"), limit=f"{limit:,}")
