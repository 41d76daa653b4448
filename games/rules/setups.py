"""What a game starts from: a variant, and either a deal number or a position."""

from dataclasses import dataclass
from functools import lru_cache

from games.refusal import Malformed, excerpt, gettext_noop
from games.rules.board import Board, check_complete
from games.rules.cards import KING, SUITS, Card
from games.rules.deal_numbers import check_deal_number, parse_deal_number
from games.rules.deals import deal
from games.rules.variants import FREECELL, Variant, find_variant

# Everyone who plays a daily or a race needs the same board.
_recent_deal = lru_cache(maxsize=64)(deal)


@dataclass(frozen=True, slots=True)
class Setup:
    """Make one with `from_deal`, `from_position` or `from_key`. Each raises `Malformed`."""

    variant: Variant = FREECELL
    deal: int | None = None
    position: Board | None = None

    def __post_init__(self) -> None:
        if self.position is None:
            check_deal_number(self.deal)
        elif self.deal is not None or self.position.variant != self.variant:
            raise ValueError("A setup has either a deal number or a position of its own variant")
        else:
            check_complete(self.position)

    @classmethod
    def from_deal(cls, number: int, variant: Variant = FREECELL) -> "Setup":
        return cls(variant, deal=number)

    @classmethod
    def from_position(cls, board: Board) -> "Setup":
        return cls(board.variant, position=board)

    @classmethod
    def from_key(cls, key: str) -> "Setup":
        variant_key, _, start = key.partition(":")
        variant = find_variant(variant_key)
        if start.isdigit():
            setup = cls.from_deal(parse_deal_number(start), variant)
        else:
            setup = cls.from_position(_read_piles(start, variant))
        if setup.key != key:
            raise Malformed(gettext_noop("%(key)s is not the key of a setup"), key=excerpt(key))
        return setup

    @property
    def deal_number(self) -> int:
        """For code that handles only numbered deals. Raises `Malformed` for a position."""
        return check_deal_number(self.deal)

    @property
    def board(self) -> Board:
        """The board before the first move."""
        return self.position or _recent_deal(self.deal_number, self.variant)

    @property
    def key(self) -> str:
        """Equal only for equal setups: `freecell:617`, or `freecell:KSQH-KH-…` for a position.

        A position lists its columns and then its cells. The cards that it leaves out are home.
        """
        if self.position is None:
            return f"{self.variant.key}:{self.deal}"
        columns = ("".join(column) for column in self.position.columns)
        cells = (card or "" for card in self.position.cells)
        return f"{self.variant.key}:{'-'.join([*columns, *cells])}"


def _read_piles(text: str, variant: Variant) -> Board:
    piles = [
        tuple(Card(pile[at : at + 2]) for at in range(0, len(pile), 2)) for pile in text.split("-")
    ]
    suits = [card.suit for pile in piles for card in pile]
    home = tuple(KING - suits.count(suit) for suit in range(len(SUITS)))
    cells = tuple(pile[0] if pile else None for pile in piles[variant.columns :])
    return Board(tuple(piles[: variant.columns]), cells, home, variant)
