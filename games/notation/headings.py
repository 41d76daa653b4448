"""The line that starts a solution: `#617`, `#board`, or a title that names a deal."""

import re
from typing import NamedTuple

from games import rules
from games.notation.boards import too_many_cells, write_board
from games.notation.moves import parse_move, split_joined_moves
from games.notation.text import TextLine, words_of
from games.notation.variant_names import agreed, variant_named_in
from games.refusal import Malformed, excerpt, gettext_noop
from games.rules.deal_numbers import GROUPED_DIGITS

_NUMBER = rf"(?P<number>{GROUPED_DIGITS}(?!\w)|[0-9]+)"
_HEADING = re.compile(rf"#(?:{_NUMBER}|board\b)(?P<remark>.*)", re.I)
_TITLE = re.compile(rf".{{0,60}}?(?:#|\b(?:game|deal):?)\s?{_NUMBER}(?P<remark>.*)", re.I)
_MORE_OF_THE_NUMBER = re.compile(
    r"""
    \w | \s[0-9]{3,}\b | [,.'’][0-9]{3}\w*
    | [.'’][0-9]+\b | ,[0-9]+(?!\S)  # a fraction, but not the moves of "#617,26,5a"
    """,
    re.VERBOSE,
)
_WORD_AFTER_A_SPACE = re.compile(r"\s+[^\W\d]")
_DEAL_AND_JOINED_MOVES = re.compile(
    r"(?P<number>[0-9]{1,10}):(?P<moves>(?:[1-8a-d][1-8a-dhfrv]){5}\w*)", re.I
)
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_COUNTS = {"no": 0, "without": 0} | {word: count for count, word in enumerate(_NUMBER_WORDS)}
_COUNT = "|".join(["[0-9]{1,2}", *_COUNTS])
_CELLS = re.compile(
    rf"""
    \b({_COUNT})[\s-]?(?:(?:free[\s-]?)?cells|cell|fcs?)\b
    # "FreeCell" is also the game's name, as in "Windows 10 FreeCell" or "2 FreeCell Pro".
    | \b({_COUNT})(?:-free[\s-]?cell\b|\s?free[\s-]?cell(?=\s*\)|\ solution))
    | \b(0|1|zero|one|no)\s?free[\s-]?cell\b(?!\ pro\b)
    | \b(?:num\ ?fcs|(?:free[\s-]?)?cells)\s*[:=]\s*({_COUNT})\b
    """,
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_AUTOPLAY = re.compile(r"\bauto-?play (on|off)\b", re.I)
_VERDICT = re.compile(r"\W*(unwinnable|unknown)\b", re.I)


class Heading(NamedTuple):
    deal: int | None = None
    is_title: bool = False
    """A title's number may not be the deal's, so it is used only if nothing else gives one."""
    cells: int | None = None
    autoplay: bool | None = None
    verdict: str | None = None
    moves: str = ""
    """The end of the line, if the moves start there."""
    variant: rules.Variant | None = None
    """None unless the heading names one, or one was given beside the text."""


def write_heading(start: rules.Board, deal: int | None, remark: str) -> str:
    """A deal is given by its number, and any other board in full."""
    variant = [] if start.variant == rules.FREECELL else [start.variant.key]
    remark = " ".join([*variant, *remark.split()])
    return f"#{deal} {remark}\n" if deal else f"#board {remark}\n{write_board(start)}"


def read_heading(text: str, given: rules.Variant | None) -> Heading | None:
    """None if the line is no heading. Raises `Malformed`."""
    if match := _HEADING.fullmatch(text):
        return _heading(match, given, is_title=False)
    if match := _DEAL_AND_JOINED_MOVES.fullmatch(text):
        deal = rules.parse_deal_number(match["number"])
        return Heading(deal, moves=match["moves"], variant=given)
    try:
        match = _TITLE.fullmatch(text)
        return _heading(match, given, is_title=True) if match else None
    except Malformed:
        return None


def read_cells_line(line: TextLine, variant: rules.Variant) -> int | None:
    """The number of cells, if the line says just that. Raises `Malformed`."""
    text = line.text.strip("()[]. ")
    try:
        return _cells_in(text, variant) if _CELLS.fullmatch(text) else None
    except Malformed as error:
        raise line.fault(error) from None


def _cells_in(remark: str, variant: rules.Variant) -> int | None:
    written = [match[match.lastindex or 0].lower() for match in _CELLS.finditer(remark)]
    counts = sorted({int(_COUNTS.get(word, word)) for word in written})
    if len(counts) > 1:
        raise Malformed(
            gettext_noop("The heading gives both %(one)s and %(other)s free cells: keep one"),
            one=counts[0],
            other=counts[1],
        )
    if counts and counts[0] > variant.cells:
        raise too_many_cells(counts[0], variant)
    return counts[0] if counts else None


def _heading(match: re.Match[str], given: rules.Variant | None, *, is_title: bool) -> Heading:
    known = agreed(given, variant_named_in(match.string))
    variant = known or rules.FREECELL
    number, remark = match["number"], match["remark"]
    autoplay, verdict = (
        _AUTOPLAY.search(remark),
        _VERDICT.match(remark.removeprefix(f" {variant.key}")),
    )
    return Heading(
        deal=_deal_before(remark, number) if number else None,
        is_title=is_title,
        cells=_cells_in(remark, variant),
        autoplay=autoplay[1].lower() == "on" if autoplay else None,
        verdict=verdict[1].lower() if verdict else None,
        moves=_moves_in(words_of(remark), variant),
        variant=known,
    )


def _deal_before(remark: str, number: str) -> int:
    if more := _MORE_OF_THE_NUMBER.match(remark):
        # The deal's reader refuses most such numbers, and says why.
        rules.parse_deal_number(number + more[0])
    elif " " not in number or not _WORD_AFTER_A_SPACE.match(remark):
        return rules.parse_deal_number(number)
    # "#617 104 moves" may be deal 617.
    raise Malformed(
        gettext_noop(
            "It is not clear where the deal's number ends in %(text)s: "
            "write it with no spaces, and a comma and a space after it"
        ),
        text=excerpt(number + remark),
    )


def _moves_in(words: list[str], variant: rules.Variant) -> str:
    """Initials and small numbers look like moves, so it takes three in a row, or two alone."""
    if words and split_joined_moves(words[-1], variant):
        return words[-1]
    shape = "".join("m" if parse_move(word, variant) else "-" for word in words)
    first = 0 if shape.startswith("mm") else shape.find("mmm")
    return " ".join(words[first:]) if first >= 0 else ""
