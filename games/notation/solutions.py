"""Solutions as text: moves in standard notation, each set under a `#N` heading."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from games import rules
from games.notation.boards import board_in, is_marked, write_board
from games.notation.moves import WrittenMove, parse_move, write_move
from games.notation.pasted import TextLine, read_lines, words_of
from games.refusal import Malformed, excerpt

MAX_SOLUTIONS_BYTES = 16 * 2**20
MAX_MOVES = 25_000
"""More than the longest game has, even with every move home written out."""

_HEADING = re.compile(
    r"(?P<loose>(?:(?:freecell|game|deal)\s*)*#\s*)"
    r"(?:(?P<number>[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)|board\b)(?P<remark>.*)",
    re.IGNORECASE,
)
_CELLS = re.compile(r"\(([0-9]{1,2}) ?(?:free ?)?cells?\)", re.IGNORECASE)
_AUTOPLAY = re.compile(r"\bauto-?play (on|off)\b", re.IGNORECASE)
_VERDICT = re.compile(r"\W*(unwinnable|unknown)\b", re.IGNORECASE)
_PROSE_WORD = re.compile(r"[^\W\d_]{3}")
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

    @property
    def start(self) -> rules.Board | None:
        return self.board or (rules.deal(self.deal) if self.deal else None)


def write_heading(start: rules.Board, deal: int | None, remark: str) -> str:
    """A deal is given by its number, and any other board in full."""
    return f"#{deal} {remark}\n" if deal else f"#board {remark}\n{write_board(start)}"


def write_solution(line: rules.Line, deal: int | None = None, remark: str = "") -> str:
    """Text that has just one reading. `remark` goes into the heading."""
    steps = zip(line.boards(), line.moves, strict=False)
    words = [str(write_move(board, move)) for board, move in steps]
    setting = f"auto-play {'on' if line.autoplay else 'off'}"
    heading = write_heading(
        line.start, deal, ", ".join(filter(None, [*remark.splitlines(), setting]))
    )
    rows = (words[at : at + _MOVES_A_LINE] for at in range(0, len(words), _MOVES_A_LINE))
    return heading + "".join(" ".join(row) + "\n" for row in rows)


def read_solutions(text: str | bytes, max_bytes: int = MAX_SOLUTIONS_BYTES) -> list[Solution]:
    """At least one. Titles and remarks are passed over. Raises `Malformed`."""
    found = [_read(heading, lines) for heading, lines in _sections(read_lines(text, max_bytes))]
    if solutions := [solution for solution in found if solution is not None]:
        return solutions
    raise Malformed("There are no moves in the text: write source then destination, as in 5a 26 7h")


def _sections(lines: list[TextLine]) -> Iterator[tuple[re.Match[str] | None, list[TextLine]]]:
    heading, first = None, 0
    for at, line in enumerate(lines):
        if match := _HEADING.match(line.text):
            yield heading, lines[first:at]
            heading, first = match, at
    yield heading, lines[first:]


def _read(heading: re.Match[str] | None, lines: list[TextLine]) -> Solution | None:
    remark = heading["remark"] if heading else ""
    on_heading = [parse_move(word) for word in words_of(remark)]
    moves = []
    if len(list(filter(None, on_heading))) > on_heading.count(None) and not _PROSE_WORD.search(
        remark
    ):
        moves = _moves_on(lines[0]._replace(text=remark), under_way=True)
    board_lines = []
    for line in lines[1:] if heading else lines:
        if is_marked(line):
            board_lines.append(line)
        else:
            moves += _moves_on(line, under_way=bool(moves))
        if len(moves) > MAX_MOVES:
            raise line.fault(f"A solution can have at most {MAX_MOVES:,} moves")
    if not moves and (heading is None or heading["loose"] != "#"):
        return None

    cells, autoplay, verdict = (
        _CELLS.search(remark),
        _AUTOPLAY.search(remark),
        _VERDICT.match(remark),
    )
    if cells and int(cells[1]) > len(rules.CELLS):
        raise lines[0].fault(f"There are {len(rules.CELLS)} free cells, not {cells[1]}")
    try:
        deal = rules.parse_deal_number(heading["number"]) if heading and heading["number"] else None
    except Malformed as error:
        raise lines[0].fault(error) from None
    board = board_in(board_lines) if board_lines else None
    if deal and board and board != rules.deal(deal):
        raise lines[0].fault(f"The board under this heading is not deal {deal}: write #board")
    return Solution(
        line_number=lines[0].number,
        moves=tuple(moves),
        deal=deal,
        board=board,
        cells=int(cells[1]) if cells else len(rules.CELLS),
        autoplay=autoplay[1].lower() == "on" if autoplay else None,
        verdict=verdict[1].lower() if verdict and not moves else None,
    )


def _moves_on(line: TextLine, *, under_way: bool) -> list[WrittenMove]:
    """Nothing for a title or a remark. A slip among moves is a fault, and is not passed over."""
    words = [word.removesuffix(".") for word in words_of(line.text) if any(map(str.isalnum, word))]
    moves = list(filter(None, map(parse_move, words)))
    others = [word for word in words if parse_move(word) is None]
    if not others:
        return moves
    has_prose = any(map(_PROSE_WORD.search, others))
    if (has_prose and len(moves) <= len(others)) or not (moves or under_way):
        return []
    raise line.fault(
        f"{excerpt(others[0])} is not a move: write a source and a destination, "
        "each one of 1-8, a-d and h"
    )
