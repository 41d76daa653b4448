"""The line that starts a solution: `#617`, `#board`, or a title that names a deal."""

import re
from typing import NamedTuple

from games import rules
from games.notation.boards import write_board
from games.notation.moves import parse_move
from games.notation.pasted import words_of
from games.refusal import Malformed, excerpt

_NUMBER = r"(?P<number>[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)"
_HEADING = re.compile(rf"#(?:{_NUMBER}|board\b)(?P<remark>.*)", re.I)
_TITLE = re.compile(rf".{{0,60}}?(?:#|\b(?:game|deal):?)\s?{_NUMBER}(?P<remark>.*)", re.I)
_MORE_OF_THE_NUMBER = re.compile(r"\w|[\s.,'’][0-9]{3}")
_CELLS = re.compile(r"\(([0-9]{1,2}) ?(?:free ?)?cells?\)", re.I)
_AUTOPLAY = re.compile(r"\bauto-?play (on|off)\b", re.I)
_VERDICT = re.compile(r"\W*(unwinnable|unknown)\b", re.I)


class Heading(NamedTuple):
    deal: int | None = None
    is_title: bool = False
    """A title's number may be that of something else, so it gives way to any other."""
    cells: int = len(rules.CELLS)
    autoplay: bool | None = None
    verdict: str | None = None
    moves: str = ""
    """The end of the line, if the moves start there."""


def write_heading(start: rules.Board, deal: int | None, remark: str) -> str:
    """A deal is given by its number, and any other board in full."""
    remark = " ".join(remark.split())
    return f"#{deal} {remark}\n" if deal else f"#board {remark}\n{write_board(start)}"


def read_heading(text: str) -> Heading | None:
    """None if the line is no heading. Raises `Malformed`."""
    if match := _HEADING.fullmatch(text):
        return _heading(match, is_title=False)
    try:
        return _heading(match, is_title=True) if (match := _TITLE.fullmatch(text)) else None
    except Malformed:
        return None


def _heading(match: re.Match[str], *, is_title: bool) -> Heading:
    number, remark = match["number"], match["remark"]
    if number and (more := _MORE_OF_THE_NUMBER.match(remark)):
        raise Malformed(f"{excerpt(number + more[0])} is not a deal: write it as in #11982")
    cells, autoplay, verdict = (
        _CELLS.search(remark),
        _AUTOPLAY.search(remark),
        _VERDICT.match(remark),
    )
    if cells and int(cells[1]) > len(rules.CELLS):
        raise Malformed(f"There are {len(rules.CELLS)} free cells, not {cells[1]}")
    return Heading(
        deal=rules.parse_deal_number(number) if number else None,
        is_title=is_title,
        cells=int(cells[1]) if cells else len(rules.CELLS),
        autoplay=autoplay[1].lower() == "on" if autoplay else None,
        verdict=verdict[1].lower() if verdict else None,
        moves=_moves_in(words_of(remark)),
    )


def _moves_in(words: list[str]) -> str:
    """Initials and small numbers look like moves, so it takes three in a row, or two alone."""
    shape = "".join("m" if parse_move(word) else "-" for word in words)
    first = 0 if shape.startswith("mm") else shape.find("mmm")
    return " ".join(words[first:]) if first >= 0 else ""
