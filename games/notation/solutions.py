"""Solutions as text: moves in standard notation, each set under its heading."""

import re
from dataclasses import dataclass, field

from games import rules
from games.notation.boards import board_in, is_marked
from games.notation.headings import Heading, read_heading, write_heading
from games.notation.moves import WrittenMove, parse_move, write_move
from games.notation.pasted import TextLine, read_lines, words_of
from games.refusal import Malformed, excerpt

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
_PROSE = re.compile(r"[^\W\d_]{3}")
_MOVES_A_LINE = 10


@dataclass(frozen=True, slots=True)
class Solution:
    """As it was written. Only `check` can tell which cards its moves mean."""

    line_number: int
    moves: tuple[WrittenMove, ...]
    deal: int | None = None
    board: rules.Board | None = None
    """A board that was written out above the moves."""
    cells: int = len(rules.CELLS)
    autoplay: bool | None = None
    """None unless the heading says."""
    verdict: str | None = None
    """`unwinnable` or `unknown`, for a heading that says so and has no moves."""
    deal_is_from_title: bool = False

    @property
    def start(self) -> rules.Board | None:
        return self.board or (rules.deal(self.deal) if self.deal else None)


def write_solution(line: rules.Line, deal: int | None = None, remark: str = "") -> str:
    """Text that has just one reading. `remark` goes into the heading."""
    steps = zip(line.boards(), line.moves, strict=False)
    words = [str(write_move(board, move)) for board, move in steps]
    setting = f"auto-play {'on' if line.autoplay else 'off'}"
    heading = write_heading(line.start, deal, f"{remark}, {setting}" if remark else setting)
    rows = (words[at : at + _MOVES_A_LINE] for at in range(0, len(words), _MOVES_A_LINE))
    return heading + "".join(" ".join(row) + "\n" for row in rows)


def read_solutions(text: str | bytes, max_bytes: int = MAX_SOLUTIONS_BYTES) -> list[Solution]:
    """At least one. Titles and remarks are passed over. Raises `Malformed`."""
    drafts = [_Draft(TextLine(1, ""), Heading(is_title=True))]
    for line in read_lines(text, max_bytes):
        if not line.text:
            continue
        try:
            heading = read_heading(line.text)
        except Malformed as error:
            raise line.fault(error) from None
        if heading and (not heading.is_title or drafts[-1].moves or drafts[-1].heading.is_title):
            drafts.append(_Draft(line, heading))
            drafts[-1].take(line._replace(text=heading.moves))
        else:
            drafts[-1].take(line)
    if solutions := [
        draft.finish() for draft in drafts if draft.moves or not draft.heading.is_title
    ]:
        return solutions
    raise Malformed("There are no moves in the text: write source then destination, as in 5a 26 7h")


@dataclass(slots=True)
class _Draft:
    first_line: TextLine
    heading: Heading
    moves: list[WrittenMove] = field(default_factory=list)
    board_lines: list[TextLine] = field(default_factory=list)
    doubt: Malformed | None = None
    """About a line that is a footer if no moves follow it, and a slip if some do."""

    def take(self, line: TextLine) -> None:
        if not is_marked(line):
            self._take_moves(line)
        elif not self.moves:
            # fc-solve can print the board again after every move.
            self.board_lines.append(line)

    def finish(self) -> Solution:
        heading = self.heading
        board = board_in(self.board_lines) if self.board_lines else None
        deal = None if board and heading.is_title else heading.deal
        if deal and board and board != rules.deal(deal):
            raise self.first_line.fault(f"The board below is not deal {deal}: write #board")
        return Solution(
            line_number=self.first_line.number,
            moves=tuple(self.moves),
            deal=deal,
            board=board,
            cells=heading.cells,
            autoplay=heading.autoplay,
            verdict=None if self.moves else heading.verdict,
            deal_is_from_title=heading.is_title and deal is not None,
        )

    def _take_moves(self, line: TextLine) -> None:
        bare = words_of(_BESIDE_THE_MOVES.sub(" ", line.text))
        words = [word.removesuffix(".") for word in bare if any(map(str.isalnum, word))]
        moves = list(filter(None, map(parse_move, words)))
        if len(moves) == len(words):
            if moves and self.doubt:
                raise self.doubt
            self.moves += moves
            if len(self.moves) > MAX_MOVES:
                raise line.fault(f"A solution can have at most {MAX_MOVES:,} moves")
            return
        others = [word for word in words if parse_move(word) is None]
        slip = line.fault(
            f"{excerpt(others[0])} is not a move: write a source and a destination, "
            "each one of 1-8, a-d and h"
        )
        is_prose = any(map(_PROSE.search, others))
        if len(moves) > (len(others) if is_prose else 0):
            raise slip
        if self.moves and (not is_prose or parse_move(words[0])):
            self.doubt = self.doubt or slip
