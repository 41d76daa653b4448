"""A board in the form that is quick to search.

A card is the byte `4 × rank + suit`. A pile is its base, `COLUMN` or `CELL`, and then its cards.
`home` holds the four cards that the foundations want next.

A position's key records what each card lies on, in six bits a card. So it is the same for any
order of the columns and cells, and a move changes one term of it.
"""

from typing import TypeAlias

from games.rules import DECK, Board, Card
from games.rules.board import check_complete

HOME, COLUMN, CELL = 0, 1, 2
ONE_RANK = 4
EMPTY_COLUMN, EMPTY_CELL = bytes([COLUMN]), bytes([CELL])
WON = 0
"""The key when every card lies on `HOME`."""

CARDS = {ONE_RANK * card.rank + card.suit: card for card in DECK}
_CODES = range(max(CARDS) + 1)

KEY_TERM = [[below << 6 * max(0, card - ONE_RANK) for below in _CODES] for card in _CODES]
"""By card, and by what it lies on."""

Path: TypeAlias = "tuple[Path, int, int] | None"
"""The path to a position: the path to the one before, the card moved, and its new pile's index."""

Position: TypeAlias = tuple[int, list[bytes], bytes, Path]
"""Key, piles, home and path. A named tuple would take ten times as long to make."""


def position_of(board: Board) -> Position:
    """The piles are in the order of the variant's places. Raises `Malformed`."""
    check_complete(board)
    piles = [EMPTY_COLUMN + bytes(map(_code, column)) for column in board.columns]
    piles += [EMPTY_CELL + bytes([_code(card)] if card else []) for card in board.cells]
    key = sum(KEY_TERM[pile[at]][pile[at - 1]] for pile in piles for at in range(1, len(pile)))
    home = bytes(ONE_RANK * (rank + 1) + suit for suit, rank in enumerate(board.home))
    return key, piles, home, None


def _code(card: Card) -> int:
    return ONE_RANK * card.rank + card.suit
