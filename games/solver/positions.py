"""A board in the form that is quick to search.

A card is the byte `4 × rank + suit`. A pile is its base, `COLUMN` or `CELL`, and then its cards.
`home` holds the four cards that the foundations want next.

A position's key records what each card lies on, in six bits a card. So it is the same for any
order of the columns and cells, and a move changes one term of it.
"""

from typing import TypeAlias

from games.rules import CELLS, COLUMNS, DECK, Board, Card, Malformed

HOME, COLUMN, CELL = 0, 1, 2
ONE_RANK = 4
EMPTY_COLUMN, EMPTY_CELL = bytes([COLUMN]), bytes([CELL])
WON = 0
"""The key when every card lies on `HOME`."""

CARDS = {ONE_RANK * card.rank + card.suit: card for card in DECK}
_CODES = range(max(CARDS) + 1)

KEY_TERM = [[below << 6 * max(0, card - ONE_RANK) for below in _CODES] for card in _CODES]
"""By card, and by what it lies on."""
HOSTS = [
    bytes(host for host in CARDS if card in CARDS and CARDS[card].fits_on(CARDS[host]))
    for card in _CODES
]
"""By card: the cards on which it fits."""

Trail: TypeAlias = "tuple[Trail, int, int] | None"
"""The way to a position: the way to the one before, the card moved, and the pile that it joined."""

Position: TypeAlias = tuple[int, list[bytes], bytes, Trail]
"""Key, piles, home and trail. A named tuple would take ten times as long to make."""


def position_of(board: Board) -> Position:
    """The piles are in the order of `PLACES`. Raises `Malformed`."""
    piles = [EMPTY_COLUMN + bytes(map(_code, column)) for column in board.columns]
    piles += [EMPTY_CELL + bytes([_code(card)] if card else []) for card in board.cells]
    out = bytes(code for code, card in CARDS.items() if card.rank > board.home[card.suit])
    places = len(board.columns), len(board.cells)
    if places != (len(COLUMNS), len(CELLS)) or out != bytes(sorted(b"".join(piles))[len(piles) :]):
        raise Malformed("A board has eight columns, four cells, and each of the 52 cards once")
    key = sum(KEY_TERM[pile[at]][pile[at - 1]] for pile in piles for at in range(1, len(pile)))
    home = bytes(ONE_RANK * (rank + 1) + suit for suit, rank in enumerate(board.home))
    return key, piles, home, None


def _code(card: Card) -> int:
    return ONE_RANK * card.rank + card.suit
