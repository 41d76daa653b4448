"""A board in the form that is quick to search.

A card's code is `4 × rank + suit`. A pile is its base, `HOME`, `COLUMN` or `CELL`, and then its
cards. The four foundations come first, by suit, then the columns, and then the cells.

A position's key records what each card lies on, in six bits a card. So it is the same for any
order of the columns and cells, and a move changes one entry. The key's last word is a hash.
"""

from random import Random
from typing import Final

from games.solver.kernel.arrays import Ints, zeros

HOME: Final = 0
COLUMN: Final = 1
CELL: Final = 2
SUITS: Final = 4
ONE_RANK: Final = SUITS
KING: Final = 13
FIRST_CARD: Final = ONE_RANK
FIRST_KING: Final = KING * ONE_RANK
CARDS: Final = KING * SUITS

CODE_BITS: Final = 6
CODES: Final = 1 << CODE_BITS
PILE_SIZE: Final = 64
CARDS_PER_WORD: Final = 10
HASH_WORD: Final = 6
KEY_WORDS: Final = HASH_WORD + 1


def _random_terms() -> Ints:
    chance: Random = Random(0)
    terms: Ints = zeros(CODES * CODES)
    for index in range(len(terms)):
        terms[index] = chance.getrandbits(62)
    return terms


# By card and by what it lies on. The hash is the exclusive or of the 52 terms that apply.
_HASH_TERMS: Ints = _random_terms()


class Position:
    """One position at a time, which moves change in place."""

    builds_in_suit: bool
    kings_only: bool
    fitting: Ints
    """By card: a bit for each card that fits on it."""
    first_cell: int
    piles: int

    key: Ints
    cards: Ints
    """The piles, `PILE_SIZE` apart."""
    ends: Ints
    """By pile: the index in `cards` of its top."""
    places: Ints
    """By card: its index in `cards`."""
    _above: Ints

    def __init__(
        self,
        columns: list[bytes],
        in_cells: bytes,
        cells: int,
        builds_in_suit: bool,
        kings_only: bool,
    ) -> None:
        """The bytes are cards' codes. Any card that they leave out is home."""
        self.builds_in_suit, self.kings_only = builds_in_suit, kings_only
        self.first_cell = SUITS + len(columns)
        self.piles = self.first_cell + cells
        self.key, self.cards = zeros(KEY_WORDS), zeros(self.piles * PILE_SIZE)
        self.ends, self.places = zeros(self.piles), zeros(CODES)
        self.fitting, self._above = zeros(CODES), zeros(CODES)
        for pile in range(SUITS, self.piles):
            self.cards[pile * PILE_SIZE] = COLUMN if pile < self.first_cell else CELL
        lies_on: Ints = _what_each_lies_on(columns, in_cells)
        for card in range(FIRST_CARD, FIRST_CARD + CARDS):
            self._flip_in_key(card, lies_on[card])
            # In the order CDHS, `^ 1` and `^ 2` give the suits of the other colour.
            higher = card + ONE_RANK
            if builds_in_suit:
                self.fitting[higher] |= bit(card)
            else:
                self.fitting[higher ^ 1] |= bit(card)
                self.fitting[higher ^ 2] |= bit(card)
        self.unpack_key()

    def unpack_key(self) -> None:
        """Lay the cards out as `key` says."""
        for pile in range(self.piles):
            self.ends[pile] = pile * PILE_SIZE
        for code in range(CODES):
            self._above[code] = 0
        column, cell = SUITS, self.first_cell
        for card in range(FIRST_CARD, FIRST_CARD + CARDS):
            word = self.key[card // CARDS_PER_WORD]
            under = (word >> card % CARDS_PER_WORD * CODE_BITS) & (CODES - 1)
            if under >= FIRST_CARD:
                self._above[under] = card
            elif under == COLUMN:
                self.cards[column * PILE_SIZE + 1] = card
                self.ends[column] += 1
                column += 1
            elif under == CELL:
                self.cards[cell * PILE_SIZE + 1] = card
                self.ends[cell] += 1
                cell += 1
            else:
                self.cards[card % SUITS * PILE_SIZE + 1] = card
                self.ends[card % SUITS] += 1
        for pile in range(self.piles):
            place = self.ends[pile]
            card = self.cards[place]
            while card >= FIRST_CARD:
                self.cards[place], self.places[card], self.ends[pile] = card, place, place
                card = self._above[card]
                place += 1

    def move(self, card: int, target: int) -> None:
        """Put `card`, and all that lies on it, on the pile `target`. No rule is checked."""
        start, end = self.places[card], self.ends[target]
        source = start // PILE_SIZE
        self._flip_in_key(card, self.cards[start - 1])
        self._flip_in_key(card, self.cards[end])
        for place in range(start, self.ends[source] + 1):
            end += 1
            self.cards[end] = self.cards[place]
            self.places[self.cards[end]] = end
        self.ends[source], self.ends[target] = start - 1, end

    def top(self, pile: int) -> int:
        """The exposed card, or the base of an empty pile."""
        return self.cards[self.ends[pile]]

    def home_rank(self, suit: int) -> int:
        return self.ends[suit] % PILE_SIZE

    def wanted(self, suit: int) -> int:
        """The card that a foundation needs next. After the king, it is a code that no card has."""
        return (self.ends[suit] % PILE_SIZE + 1) * ONE_RANK + suit

    def is_won(self) -> bool:
        return (
            self.home_rank(0) == KING
            and self.home_rank(1) + self.home_rank(2) + self.home_rank(3) == 3 * KING
        )

    def _flip_in_key(self, card: int, under: int) -> None:
        """Record that `card` lies on `under` or, if that is recorded, take it out."""
        self.key[card // CARDS_PER_WORD] ^= under << card % CARDS_PER_WORD * CODE_BITS
        self.key[HASH_WORD] ^= _HASH_TERMS[card * CODES + under]


def _what_each_lies_on(columns: list[bytes], in_cells: bytes) -> Ints:
    lies_on: Ints = zeros(CODES)
    for card in range(FIRST_CARD + ONE_RANK, FIRST_CARD + CARDS):
        lies_on[card] = card - ONE_RANK
    for card in in_cells:
        lies_on[card] = CELL
    column: bytes
    for column in columns:
        under = COLUMN
        for card in column:
            lies_on[card], under = under, card
    return lies_on


def bit(index: int) -> int:
    # A bare 1 would have only 32 bits in C.
    one = 1
    return one << index
