"""One move in standard notation: a source and a destination, as in `5a`.

`v` and a hexadecimal number give the count of cards: `37v3`. The notation has no take-backs, so
ours name their suit: `h5(S)`.
"""

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from games.rules import CELLS, COLUMNS, HOME, SUITS, Board, Card, IllegalMove, Move

ANY_CELL = "r"
"""As a destination, the first empty cell. Some programs write it, for "reserve"."""
FOUNDATION = "f"
"""Some programs write it for home."""
SHORTEST_RUN = 5
"""Fewer moves with no space between them could be a number or a word."""

_WORD = re.compile(r"([1-8a-dh])-?([1-8a-dhfr])(?:v([1-9a-d]))?|h-?([1-8a-d])\(([cdhs])\)")
_MOVE_IN_A_RUN = re.compile(r"[1-8a-d][1-8a-dhfr](?:v[1-9a-d])?")


class BareMove(StrEnum):
    """What a move to an empty column takes, if it gives no count."""

    CELLS_PLUS_ONE = "at most the empty cells + 1 cards"
    LONGEST_RUN = "the longest legal run"
    ONE_CARD = "one card"


class Reading(NamedTuple):
    """A way to understand what standard notation leaves unsaid."""

    autoplay: bool
    bare_move: BareMove | None
    """None for a line that has no such move."""

    def __str__(self) -> str:
        autoplay = f"auto-play {'on' if self.autoplay else 'off'}"
        if self.bare_move is None:
            return autoplay
        return f"{autoplay}; a bare move to an empty column takes {self.bare_move}"


class WrittenMove(NamedTuple):
    source: str
    target: str
    cards: int | None = None
    suit: str | None = None

    def __str__(self) -> str:
        count = f"v{self.cards:x}" if self.cards else ""
        return self.source + self.target + count + (f"({self.suit})" if self.suit else "")

    def is_bare(self, board: Board) -> bool:
        between_columns = self.source in COLUMNS and self.target in COLUMNS
        return between_columns and self.cards is None and not board.column(self.target)


def parse_move(word: str) -> WrittenMove | None:
    return _parse(word.lower()) if len(word) <= len("h-5(S)") else None


def split_run(word: str) -> list[str]:
    """The moves of a word such as 375a8h, in which they are run together. Else just the word."""
    moves = _MOVE_IN_A_RUN.findall(word.lower())
    return moves if sum(map(len, moves)) == len(word) else [word]


@lru_cache(maxsize=4096)
def _parse(word: str) -> WrittenMove | None:
    if not (match := _WORD.fullmatch(word)):
        return None
    if match[5]:
        return WrittenMove(HOME, match[4], suit=match[5].upper())
    return WrittenMove(match[1], match[2], int(match[3], 16) if match[3] else None)


def write_move(board: Board, move: Move) -> WrittenMove:
    """With a count wherever the board does not tell it."""
    source, pile = board.find(move.card)
    if source == HOME:
        return WrittenMove(source, move.to, suit=SUITS[move.card.suit])
    written = WrittenMove(source, move.to)
    return written._replace(cards=len(pile)) if written.is_bare(board) else written


def resolve(board: Board, written: WrittenMove, bare_move: BareMove, cells: int) -> Move:
    """The move that is meant, in a game with so many `cells`. Raises `IllegalMove`."""
    pile = _pile(board, written)
    if written.target == FOUNDATION:
        written = written._replace(target=HOME)
    elif written.target == ANY_CELL:
        empty = board.cells.index(None) if None in board.cells else 0
        written = written._replace(target=CELLS[empty])
    free_cells = max(0, cells - sum(1 for card in board.cells if card))
    to_empty_column = written.target in COLUMNS and not board.column(written.target)
    limit = (free_cells + 1) << (board.columns.count(()) - to_empty_column)
    run = _top_run(pile)

    if written.is_bare(board):
        most = {BareMove.CELLS_PLUS_ONE: free_cells + 1, BareMove.LONGEST_RUN: limit}
        count = min(len(run), most.get(bare_move, 1))
    elif written.cards is None and written.target in COLUMNS and not to_empty_column:
        top = board.column(written.target)[-1]
        count = next((len(run) - at for at, card in enumerate(run) if card.fits_on(top)), 1)
    else:
        count = written.cards or 1

    if count > len(pile):
        raise IllegalMove("no_card", f"{_name(written.source)} does not hold {count} cards")
    fills_a_cell = written.target in CELLS and written.source not in CELLS
    if cells < len(CELLS) and (count > limit or (fills_a_cell and not free_cells)):
        raise IllegalMove("too_few_cells", f"It needs more cells than the heading's {cells}")
    return Move(pile[-count], written.target)


def _pile(board: Board, written: WrittenMove) -> tuple[Card, ...]:
    if written.source == HOME:
        return (_taken_back(board, written),)
    if written.source in COLUMNS:
        pile = board.column(written.source)
    else:
        pile = tuple(filter(None, [board.cell(written.source)]))
    if not pile:
        raise IllegalMove("no_card", f"{_name(written.source)} is empty")
    return pile


def _taken_back(board: Board, written: WrittenMove) -> Card:
    tops = [Card.of(rank, suit) for suit, rank in enumerate(board.home) if rank]
    if written.suit:
        tops = [card for card in tops if SUITS[card.suit] == written.suit]
    elif written.target in COLUMNS and (column := board.column(written.target)):
        tops = [card for card in tops if card.fits_on(column[-1])]
    if not tops:
        raise IllegalMove("no_card", "Home has no such card to take back")
    if len(tops) > 1:
        example = written._replace(cards=None, suit=SUITS[tops[0].suit])
        raise IllegalMove("no_card", f"Name the suit to take back, as in {example}")
    return tops[0]


def _top_run(pile: tuple[Card, ...]) -> tuple[Card, ...]:
    start = len(pile) - 1
    while start > 0 and pile[start].fits_on(pile[start - 1]):
        start -= 1
    return pile[start:]


def _name(place: str) -> str:
    return {**dict.fromkeys(COLUMNS, f"Column {place}"), HOME: "Home"}.get(place, f"Cell {place}")
