"""The 52 cards."""

from games.refusal import Malformed, excerpt, gettext_noop

RANKS = "A23456789TJQK"
SUITS = "CDHS"
KING = len(RANKS)

_RANK_LABELS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_SUIT_SYMBOLS = "♣♦♥♠"


class Card(str):
    """A card, which is also its own name: `Card("TH") == "TH"`. Each exists once."""

    __slots__ = ("rank", "red", "suit")

    rank: int
    """1 for an ace, 13 for a king."""
    suit: int
    """The suit's index in `SUITS`, and so in a board's `home`."""
    red: bool

    def __new__(cls, name: object) -> "Card":
        if isinstance(name, str) and name in _BY_NAME:
            return _BY_NAME[name]
        raise Malformed(
            gettext_noop(
                "%(text)s is not a card: write a rank (%(ranks)s) and a suit (%(suits)s), as in TH"
            ),
            text=excerpt(name),
            ranks=RANKS,
            suits=SUITS,
        )

    @staticmethod
    def of(rank: int, suit: int) -> "Card":
        return DECK[(rank - 1) * len(SUITS) + suit]

    @property
    def label(self) -> str:
        """The card as people read it: `10♥`."""
        return rank_label(self.rank) + _SUIT_SYMBOLS[self.suit]


def rank_label(rank: int) -> str:
    return _RANK_LABELS[rank - 1]


def _make(rank: int, suit: int) -> Card:
    card = str.__new__(Card, RANKS[rank - 1] + SUITS[suit])
    card.rank, card.suit, card.red = rank, suit, SUITS[suit] in "DH"
    return card


DECK = tuple(_make(rank, suit) for rank in range(1, KING + 1) for suit in range(len(SUITS)))
_BY_NAME: dict[str, Card] = {card: card for card in DECK}
