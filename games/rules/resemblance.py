"""Whether a position is so like another, or so like a deal, that solving it helps with that one.

The order of the columns and cells is ignored, and so is any swap of suits that keeps the rules.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import permutations
from typing import NamedTuple

from games.rules.board import Board
from games.rules.cards import DECK, SUITS, Card
from games.rules.deals import shuffle
from games.rules.variants import MAX_COLUMNS, MIN_COLUMNS

CLOSE_AT_PAIRS = 10
"""A position that shares so many pairs with a deal is close to it. Others share about three."""
CLOSE_AT_SHARE = 0.6
"""Two positions are close if this share of their cards lie on the same thing."""
FEWEST_DEALT_PAIRS = 3

_Numbering = dict[Card, int]
_AS_THEY_ARE = {card: number for number, card in enumerate(DECK)}
# What a card lies on if that is no card.
_TABLE, _CELL = len(DECK), len(DECK) + 1


class _Outline(NamedTuple):
    """A board as sets of (card, what it lies on). A set is an integer's bits, for speed."""

    cards: int
    """Every card that is not home."""
    dealt_pairs: int
    """Those that lie on a card on which they do not fit. No move makes such a pair."""


def deals_close_to(board: Board, numbers: Iterable[int]) -> list[int]:
    """Those of the deals that the board could have come from, in any variant's layout."""
    swapped = _swapped_outlines(board)
    return [number for number in numbers if _most_shared(swapped, number) >= CLOSE_AT_PAIRS]


def shared_pairs(board: Board, number: int) -> int:
    """How many cards lie directly on the same card in `board` as in deal `number`, at most."""
    return _most_shared(_swapped_outlines(board), number)


def any_is_close(boards: Sequence[Board], current: Board) -> bool:
    """Whether one of the boards is `current`, or about a few moves before or after it."""
    swapped = _swapped_outlines(current)
    outlines = (_outline(board, _AS_THEY_ARE) for board in boards)
    return any(_are_close(outline, other) for outline in outlines for other in swapped)


def _are_close(asked: _Outline, current: _Outline) -> bool:
    most_cards = max(asked.cards.bit_count(), current.cards.bit_count())
    if (asked.cards & current.cards).bit_count() >= CLOSE_AT_SHARE * most_cards:
        return True
    # One move can send many cards home. The dealt pairs that it leaves still give the game away.
    shared = (asked.dealt_pairs & current.dealt_pairs).bit_count()
    return shared >= max(FEWEST_DEALT_PAIRS, CLOSE_AT_SHARE * asked.dealt_pairs.bit_count())


def _most_shared(swapped: list[_Outline], number: int) -> int:
    layouts = _layouts(number)
    return max([(outline.cards & pairs).bit_count() for outline in swapped for pairs in layouts])


# One position may be compared with thousands of deals, and the next with the same ones.
@lru_cache(maxsize=4096)
def _layouts(number: int) -> list[int]:
    """A deal's pairs for each count of columns: with N, a card lies on the one dealt N before."""
    dealt = [_AS_THEY_ARE[card] for card in shuffle(number)]
    return [sum(map(_bit, dealt[width:], dealt)) for width in range(MIN_COLUMNS, MAX_COLUMNS + 1)]


def _swapped_outlines(board: Board) -> list[_Outline]:
    return [_outline(board, swap) for swap in _suit_swaps(board.variant.builds_in_suit)]


@cache
def _suit_swaps(builds_in_suit: bool) -> list[_Numbering]:
    """All 24 where columns build in suit. Otherwise the 8 that keep each colour together."""
    aces = DECK[: len(SUITS)]
    return [
        {card: _AS_THEY_ARE[Card.of(card.rank, order[card.suit].suit)] for card in DECK}
        for order in permutations(aces)
        if builds_in_suit or len({order[ace.suit].red for ace in aces if ace.red}) == 1
    ]


def _outline(board: Board, numbers: _Numbering) -> _Outline:
    cards = sum(_bit(numbers[card], _CELL) for card in board.cells if card)
    cards += sum(_bit(numbers[column[0]], _TABLE) for column in board.columns if column)
    dealt_pairs = 0
    for under, card in board.pairs():
        cards += (pair := _bit(numbers[card], numbers[under]))
        if not board.variant.fits(card, under):
            dealt_pairs += pair
    return _Outline(cards, dealt_pairs)


def _bit(card: int, under: int) -> int:
    return 1 << (under * len(DECK) + card)
