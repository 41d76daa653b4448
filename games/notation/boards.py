"""Boards as text, in the form that fc-solve reads."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from games.notation.pasted import TextLine, read_lines, words_of
from games.refusal import Malformed, excerpt
from games.rules import CELLS, COLUMNS, DECK, SUITS, Board, Card, parse_deal_number
from games.rules.cards import RANKS

MAX_BOARD_BYTES = 16 * 2**10

_LABEL = re.compile(r"(?P<home>foundations?|founds) *:|(?P<cells>free ?cells|fc) *:|[1-8]?:", re.I)
_CARD = re.compile(rf"(10|[{RANKS}])[{SUITS}]", re.I | re.ASCII)
_FOUNDATION = re.compile(rf"([{SUITS}])-(10|[0{RANKS}])", re.I | re.ASCII)
_DEAL_NUMBER = re.compile(r"(?:(?:freecell|game|deal):?\s*)*(#?\s*[0-9][0-9,]*)", re.I)
_ROWS_OF_A_DEAL = [8, 8, 8, 8, 8, 8, 4]
_NAMED_AT_MOST = 8
_WAY_OUT = 'write each column after a ":", or a deal as six rows of eight cards and one of four'


class _Kind(Enum):
    HOME = auto()
    CELLS = auto()
    MARKED_COLUMN = auto()
    BARE_CARDS = auto()
    BLANK = auto()
    PROSE = auto()


class _Part(NamedTuple):
    line: TextLine
    kind: _Kind
    words: list[str]


class _Pile(NamedTuple):
    part: _Part
    cards: tuple[Card, ...]


def write_board(board: Board) -> str:
    tops = (f"{suit}-{('0' + RANKS)[rank]}" for suit, rank in zip(SUITS, board.home, strict=True))
    lines = [["Foundations:", *tops], ["Freecells:", *(card or "-" for card in board.cells)]]
    lines += [[":", *column] for column in board.columns]
    return "".join(" ".join(words) + "\n" for words in lines)


def read_board(text: str | bytes) -> Board:
    """A line a column, or a whole deal in rows. Raises `Malformed`."""
    return board_in(read_lines(text, MAX_BOARD_BYTES))


def read_deal_or_board(text: str | bytes) -> int | Board:
    """A board, or a deal's number that stands alone. Raises `Malformed`."""
    lines = read_lines(text, MAX_BOARD_BYTES)
    written = [line.text for line in lines if line.text]
    if len(written) == 1 and (number := _DEAL_NUMBER.fullmatch(written[0])):
        return parse_deal_number(number[1])
    return board_in(lines)


def is_marked(line: TextLine) -> bool:
    """Whether the line has a board's label. Bare cards, such as 3C, could be moves."""
    return _classify(line).kind in (_Kind.HOME, _Kind.CELLS, _Kind.MARKED_COLUMN)


def board_in(lines: Sequence[TextLine]) -> Board:
    parts = _without_title_or_footer([_classify(line) for line in lines])
    cards = [_cards_of(part) for part in parts]
    _check_whole_deck(parts, cards)
    held: dict[_Kind, list[Card | None]] = {}
    piles = []
    for part, found in zip(parts, cards, strict=True):
        if part.kind not in (_Kind.HOME, _Kind.CELLS):
            piles.append(_Pile(part, tuple(filter(None, found))))
        elif held.setdefault(part.kind, found) is not found:
            raise part.line.fault("A board has only one such line")
    cells = [*held.get(_Kind.CELLS, []), *[None] * len(CELLS)][: len(CELLS)]
    at_home = [card.suit for card in held.get(_Kind.HOME, []) if card]
    home = tuple(at_home.count(suit) for suit in range(len(SUITS)))
    return Board(_columns(piles, has_headers=bool(held)), tuple(cells), home)


def _classify(line: TextLine) -> _Part:
    label = _LABEL.match(line.text)
    words = words_of(line.text[label.end() :] if label else line.text)
    cards = sum(1 for word in words if _CARD.fullmatch(word))
    if label and label.lastgroup:
        return _Part(line, _Kind[label.lastgroup.upper()], words)
    if label and (cards or not words):
        return _Part(line, _Kind.MARKED_COLUMN, words)
    if not words:
        return _Part(line, _Kind.BLANK, words)
    return _Part(line, _Kind.BARE_CARDS if 2 * cards > len(words) else _Kind.PROSE, words)


def _without_title_or_footer(parts: list[_Part]) -> list[_Part]:
    body = [at for at, part in enumerate(parts) if part.kind not in (_Kind.BLANK, _Kind.PROSE)]
    if not body:
        raise Malformed("There is no board in the text: write a line a column, as in JD KD 2S 4C")
    return parts[body[0] : body[-1] + 1]


def _cards_of(part: _Part) -> list[Card | None]:
    """None is an empty cell."""
    try:
        if part.kind is _Kind.HOME:
            return [card for word in part.words for card in _foundation(word)]
        if part.kind is not _Kind.CELLS:
            return [_card(word) for word in part.words]
        cells = [None if word in ("-", "*") else _card(word) for word in part.words]
        if any(cells[len(CELLS) :]):
            raise Malformed(f"There are {len(CELLS)} free cells, not {len(cells)}")
        return cells
    except Malformed as error:
        raise part.line.fault(error) from None


def _card(word: str) -> Card:
    return Card(word.upper().replace("10", "T") if _CARD.fullmatch(word) else word)


def _foundation(word: str) -> tuple[Card, ...]:
    if not (match := _FOUNDATION.fullmatch(word)):
        raise Malformed(f"{excerpt(word)} is not a foundation: write a suit and its top, as in H-4")
    top = 0 if match[2] == "0" else _card(match[2] + match[1]).rank
    return tuple(Card.of(rank, SUITS.index(match[1].upper())) for rank in range(1, top + 1))


def _check_whole_deck(parts: list[_Part], cards: list[list[Card | None]]) -> None:
    lines: dict[Card, list[int]] = {card: [] for card in DECK}
    for part, found in zip(parts, cards, strict=True):
        for card in filter(None, found):
            lines[card].append(part.line.number)
    faults = [
        f"{card} is on line {at[0]} and again on line {at[1]}"
        for card, at in lines.items()
        if at[1:]
    ][:2]
    if missing := [card for card, at in lines.items() if not at]:
        named = ", ".join(missing[:_NAMED_AT_MOST])
        more = f" and {len(missing) - _NAMED_AT_MOST} more" if missing[_NAMED_AT_MOST:] else ""
        faults.append(f"{named}{more} {'are' if missing[1:] else 'is'} missing")
    if faults:
        raise Malformed("; ".join(faults))


def _columns(piles: list[_Pile], *, has_headers: bool) -> tuple[tuple[Card, ...], ...]:
    written = [pile for pile in piles if pile.part.kind is not _Kind.BLANK]
    if all(pile.part.kind is _Kind.BARE_CARDS for pile in written):
        lengths = [len(pile.cards) for pile in written]
        if lengths == _ROWS_OF_A_DEAL:
            dealt = [card for pile in written for card in pile.cards]
            return tuple(tuple(dealt[first :: len(COLUMNS)]) for first in range(len(COLUMNS)))
        if sum(lengths) == len(DECK) and lengths.count(len(COLUMNS)) >= 4 and lengths[-1] <= 4:
            raise Malformed(f"These look like rows, but have {lengths} cards: {_WAY_OUT}")
        if len(written) < len(COLUMNS):
            # Only here can a blank line be an empty column. Those under the headers may be either.
            spare = max(0, len(piles) - len(COLUMNS))
            written = piles if any(pile.cards for pile in piles[:spare]) else piles[spare:]
    if len(written) > len(COLUMNS) or (len(written) < len(COLUMNS) and not has_headers):
        raise Malformed(f"A board has {len(COLUMNS)} columns, not {len(written)}: {_WAY_OUT}")
    for place, ((line, kind, _), _) in zip(COLUMNS, written, strict=False):
        if kind is _Kind.MARKED_COLUMN and line.text[0] not in (":", place):
            raise line.fault(f"Column {line.text[0]} stands in the place of column {place}")
    return (*(pile.cards for pile in written), *[()] * (len(COLUMNS) - len(written)))
