"""Boards as text, in the form that fc-solve reads."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from games.notation.rows import GAP, CardLine, Columns, dealt_heights, is_ruler, read_rows
from games.notation.text import WORD, TextLine, read_lines, words_of
from games.notation.variant_names import agreed, variant_named_in, without_variant
from games.refusal import Malformed, Message, excerpt, gettext_noop, ngettext_lazy
from games.rules import DECK, FREECELL, SUITS, Board, Card, Setup, Variant, parse_deal_number
from games.rules.cards import RANKS
from games.rules.deal_numbers import SEPARATOR
from games.rules.variants import EIGHT_OFF, LAYOUTS, SEAHAVEN

MAX_BOARD_BYTES = 16 * 2**10

_LABEL = re.compile(
    r"""
    (?P<home>foundations?|founds)\ *:
    | (?P<cells>free\ ?cells|fc)\ *:
    | (?:(?:col(?:umn)?|cascade|pile|stack)\.?\ ?)?(?P<column>1[0-3]|[1-9])\ ?:
    | :
    """,
    re.IGNORECASE | re.VERBOSE,
)
_COMMENT = re.compile(r"(?:^|(?<=\s))(?:#|//).*")
_CARD = re.compile(rf"(10|[{RANKS}])[{SUITS}]", re.I | re.ASCII)
_FOUNDATION = re.compile(rf"([{SUITS}])-(10|[0{RANKS}])", re.I | re.ASCII)
_DEAL_NUMBER = re.compile(
    rf"(?:(?:freecell|game|deal):?\s*)*(#?\s*[0-9](?:[0-9]|{SEPARATOR})*)", re.I
)
_PRINTED_CELL_WIDTH = 4
_NAMED_AT_MOST = 8


class _Kind(Enum):
    HOME = auto()
    CELLS = auto()
    LABELLED_COLUMN = auto()
    BARE_CARDS = auto()
    RULER = auto()
    BLANK = auto()
    PROSE = auto()


class _Part(NamedTuple):
    line: TextLine
    kind: _Kind
    words: list[str]
    column: str | None = None
    """The number in a column's label."""


def write_board(board: Board) -> str:
    tops = (f"{suit}-{('0' + RANKS)[rank]}" for suit, rank in zip(SUITS, board.home, strict=True))
    lines = [["Foundations:", *tops], ["Freecells:", *(card or "-" for card in board.cells)]]
    lines += [[":", *column] for column in board.columns]
    return "".join(" ".join(words) + "\n" for words in lines)


def read_board(text: str | bytes, variant: Variant | None = None) -> Board:
    """A line for each column, or rows as on the screen. Raises `Malformed`.

    `variant` is for a board whose title names none, which is otherwise classic FreeCell.
    """
    lines, known = read_lines(text, MAX_BOARD_BYTES), read_variant(text, variant)
    try:
        return board_in(lines, known or FREECELL)
    except Malformed as error:
        if known is None and (dealt := _variant_dealt_in(lines)):
            raise Malformed(
                gettext_noop(
                    "%(reason)s. If this is a deal of another variant, such as %(key)s, name it"
                ),
                reason=error.translatable,
                key=dealt.key,
            ) from None
        raise


def read_deal_or_board(text: str | bytes, variant: Variant | None = None) -> int | Board:
    """A board, or a deal's number that stands alone. Raises `Malformed`."""
    written = [line.text for line in read_lines(text, MAX_BOARD_BYTES) if line.text]
    if len(written) == 1 and (number := _DEAL_NUMBER.fullmatch(written[0])):
        return parse_deal_number(number[1])
    return read_board(text, variant)


def read_setup(text: str | bytes, variant: Variant | None = None) -> Setup:
    """A board or a deal's number, and its variant, as in `#617 seahaven`. Raises `Malformed`."""
    variant = read_variant(text, variant) or FREECELL
    written = [line.text for line in read_lines(text, MAX_BOARD_BYTES) if line.text]
    if len(written) == 1 and (number := _DEAL_NUMBER.fullmatch(without_variant(written[0]))):
        return Setup.from_deal(parse_deal_number(number[1]), variant)
    return Setup.from_position(read_board(text, variant))


def read_variant(text: str | bytes, given: Variant | None = None) -> Variant | None:
    """The one that a board's title or comments name, or else `given`. Raises `Malformed`."""
    for line in read_lines(text, MAX_BOARD_BYTES):
        try:
            given = agreed(given, variant_named_in(line.text))
        except Malformed as error:
            raise line.fault(error) from None
    return given


def _variant_dealt_in(lines: Sequence[TextLine]) -> Variant | None:
    """A variant other than classic FreeCell whose deals have as many cards on each line."""
    counts = [sum(map(bool, map(_CARD.fullmatch, words_of(line.text)))) for line in lines]
    for variant in (EIGHT_OFF, SEAHAVEN, *(LAYOUTS[key] for key in LAYOUTS if key.endswith("x4"))):
        heights, in_cells = dealt_heights(variant), len(variant.dealt_to_cells)
        shapes = ([in_cells, *heights], [*heights, in_cells]) if in_cells else (heights,)
        if variant != FREECELL and list(filter(None, counts)) in shapes:
            return variant
    return None


def has_label(line: TextLine, variant: Variant) -> bool:
    """Whether the line is clearly part of a board. Bare cards, such as 3C, could be moves."""
    labelled = (_Kind.HOME, _Kind.CELLS, _Kind.LABELLED_COLUMN)
    return _LABEL.match(line.text) is not None and _classify(line, variant).kind in labelled


def is_foundations(line: TextLine) -> bool:
    label = _LABEL.match(line.text)
    return label is not None and label.lastgroup == "home"


def board_in(lines: Sequence[TextLine], variant: Variant) -> Board:
    every_part = [_classify(line, variant) for line in lines if not _COMMENT.match(line.text)]
    ruler = next((part.line for part in every_part if part.kind is _Kind.RULER), None)
    parts = _without_title_or_footer([part for part in every_part if part.kind is not _Kind.RULER])
    cards = [_cards_of(part, variant) for part in parts]
    _check_whole_deck(parts, cards)
    headers: dict[_Kind, list[Card | None]] = {}
    piles = []
    for part, found in zip(parts, cards, strict=True):
        if part.kind not in (_Kind.HOME, _Kind.CELLS):
            piles.append((part, tuple(filter(None, found))))
        elif headers.setdefault(part.kind, found) is not found:
            raise part.line.fault(Message(gettext_noop("A board has only one such line")))
    if not headers and (dealt := _deal_with_cells_last(piles, variant)):
        return dealt
    cells = [*headers.get(_Kind.CELLS, []), *[None] * variant.cells][: variant.cells]
    at_home = [card.suit for card in headers.get(_Kind.HOME, []) if card]
    home = tuple(at_home.count(suit) for suit in range(len(SUITS)))
    columns = _columns(piles, ruler, variant, has_headers=bool(headers))
    return Board(columns, tuple(cells), home, variant)


def _deal_with_cells_last(
    piles: list[tuple[_Part, tuple[Card, ...]]], variant: Variant
) -> Board | None:
    """A deal as patsolve writes it: the columns, and then the cells on a line with no label."""
    *columns, in_cells = [cards for _, cards in piles if cards]
    if [len(column) for column in columns] != dealt_heights(variant):
        return None
    cells = dict(zip(variant.dealt_to_cells, in_cells, strict=True))
    return Board(tuple(columns), tuple(map(cells.get, variant.cell_places)), variant=variant)


def _classify(line: TextLine, variant: Variant) -> _Part:
    line = line._replace(raw=_COMMENT.sub("", line.raw))
    label = _LABEL.match(line.text)
    words = words_of(line.text[label.end() :] if label else line.text)
    cards = sum(1 for word in words if _CARD.fullmatch(word))
    if label and label.lastgroup in ("home", "cells"):
        return _Part(line, _Kind[label.lastgroup.upper()], words)
    if label and (cards or not words):
        return _Part(line, _Kind.LABELLED_COLUMN, words, label["column"])
    if not words:
        return _Part(line, _Kind.BLANK, words)
    if is_ruler(words, variant):
        return _Part(line, _Kind.RULER, words)
    mostly_cards = 2 * cards > sum(1 for word in words if not GAP.fullmatch(word))
    return _Part(line, _Kind.BARE_CARDS if mostly_cards else _Kind.PROSE, words)


def _without_title_or_footer(parts: list[_Part]) -> list[_Part]:
    body = [at for at, part in enumerate(parts) if part.kind not in (_Kind.BLANK, _Kind.PROSE)]
    if not body:
        raise Malformed(
            gettext_noop(
                "There is no board in the text: write each column on a line, as in JD KD 2S 4C"
            )
        )
    return parts[body[0] : body[-1] + 1]


def _cards_of(part: _Part, variant: Variant) -> list[Card | None]:
    """None is an empty cell, or a gap in a row."""
    try:
        if part.kind is _Kind.HOME:
            return [card for word in part.words for card in _foundation(word)]
        if part.kind is _Kind.CELLS:
            return _cells(part, variant)
        if part.kind is _Kind.BARE_CARDS:
            return [None if GAP.fullmatch(word) else _card(word) for word in part.words]
        return [_card(word) for word in part.words]
    except Malformed as error:
        raise part.line.fault(error) from None


def _card(word: str) -> Card:
    return Card(word.upper().replace("10", "T") if _CARD.fullmatch(word) else word)


def _cells(part: _Part, variant: Variant) -> list[Card | None]:
    cells = [None if GAP.fullmatch(word) else _card(word) for word in part.words]
    if any(cells[variant.cells :]):
        raise too_many_cells(len(cells), variant)
    # fc-solve prints each cell right-aligned in a fixed width, and an empty one as spaces.
    ends = [word.end() for word in WORD.finditer(part.line.text.partition(":")[2])]
    printed = range(
        _PRINTED_CELL_WIDTH, _PRINTED_CELL_WIDTH * variant.cells + 1, _PRINTED_CELL_WIDTH
    )
    if all(cells) and all(end in printed for end in ends):
        return list(map(dict(zip(ends, cells, strict=True)).get, printed))
    return cells


def too_many_cells(written: int, variant: Variant) -> Malformed:
    template = ngettext_lazy(
        "There is %(cells)s free cell, not %(written)s",
        "There are %(cells)s free cells, not %(written)s",
        "cells",
    )
    return Malformed(template, cells=variant.cells, written=written)


def _foundation(word: str) -> tuple[Card, ...]:
    """Its top may be written as H-4 or as 4H."""
    if match := _FOUNDATION.fullmatch(word):
        word = "-" if match[2] == "0" else match[2] + match[1]
    if GAP.fullmatch(word):
        return ()
    if not _CARD.fullmatch(word):
        raise Malformed(
            gettext_noop("%(word)s is not a foundation: write a suit and its top, as in H-4"),
            word=excerpt(word),
        )
    top = _card(word)
    return tuple(Card.of(rank, top.suit) for rank in range(1, top.rank + 1))


def _check_whole_deck(parts: list[_Part], cards: list[list[Card | None]]) -> None:
    lines: dict[Card, list[int]] = {card: [] for card in DECK}
    for part, found in zip(parts, cards, strict=True):
        for card in filter(None, found):
            lines[card].append(part.line.number)
    twice = gettext_noop("%(card)s is on line %(first)s and again on line %(second)s")
    faults = [
        Message(twice, card=card, first=at[0], second=at[1]) for card, at in lines.items() if at[1:]
    ][:2]
    if missing := [card for card, at in lines.items() if not at]:
        faults.append(_missing(missing))
    if faults:
        # Each fault is a whole sentence, and only punctuation joins them.
        named = {f"fault{at}": fault for at, fault in enumerate(faults)}
        raise Malformed("; ".join(f"%({name})s" for name in named), **named)


def _missing(cards: list[Card]) -> Message:
    named, more = ", ".join(cards[:_NAMED_AT_MOST]), len(cards) - _NAMED_AT_MOST
    if more > 0:
        template = gettext_noop("%(cards)s and %(more)s more are missing")
        return Message(template, cards=named, more=more)
    plural = ngettext_lazy("%(cards)s is missing", "%(cards)s are missing", "count")
    return Message(plural, cards=named, count=len(cards))


def _columns(
    piles: list[tuple[_Part, tuple[Card, ...]]],
    ruler: TextLine | None,
    variant: Variant,
    *,
    has_headers: bool,
) -> Columns:
    written = [(part, cards) for part, cards in piles if part.kind is not _Kind.BLANK]
    if all(part.kind is _Kind.BARE_CARDS for part, _ in written):
        lines = [CardLine(part.line, cards) for part, cards in piles]
        if columns := read_rows(lines, ruler, variant):
            return columns
        if len(written) < variant.columns:
            # Only here can a blank line be an empty column. Those under the headers may be either.
            spare = max(0, len(piles) - variant.columns)
            written = piles if any(cards for _, cards in piles[:spare]) else piles[spare:]
    if len(written) > variant.columns or (len(written) < variant.columns and not has_headers):
        raise Malformed(
            gettext_noop(
                "A board has %(columns)s columns, not %(written)s: "
                'write each column after a ":", or line the cards up in rows as on the screen'
            ),
            columns=variant.columns,
            written=len(written),
        )
    for place, (part, cards) in zip(variant.column_places, written, strict=False):
        if part.column not in (None, place):
            misplaced = gettext_noop("Column %(written)s stands in the place of column %(place)s")
            raise part.line.fault(Message(misplaced, written=part.column, place=place))
        if len(cards) < len(part.words):
            gap = gettext_noop('A column has no gaps: write each column after a ":"')
            raise part.line.fault(Message(gap))
    return (*(cards for _, cards in written), *[()] * (variant.columns - len(written)))
