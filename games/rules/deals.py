"""Numbered deals: Microsoft's shuffle, with FreeCell Pro's extension to 33 bits."""

from collections.abc import Sequence
from functools import lru_cache
from math import gcd

from games.rules.board import Board
from games.rules.cards import DECK, Card
from games.rules.deal_numbers import check_deal_number
from games.rules.variants import FREECELL, Variant

UNWINNABLE_DEALS = frozenset({11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948})
"""All those of classic FreeCell up to 1,000,000. Higher numbers may be unwinnable too."""

_MULTIPLIER, _INCREMENT = 214013, 2531011


def deal(number: int, variant: Variant = FREECELL) -> Board:
    """The board with which deal `number` starts. The cards' order is the same in every variant."""
    return lay_out(shuffle(number), variant)


def shuffle(number: int) -> list[Card]:
    """The cards in the order in which they are dealt."""
    seed = check_deal_number(number)
    deck = list(DECK)
    dealt = []
    while deck:
        seed = (seed * _MULTIPLIER + _INCREMENT) % 2**32
        index = _draw(number, seed) % len(deck)
        dealt.append(deck[index])
        deck[index] = deck[-1]
        deck.pop()
    return dealt


def lay_out(cards: Sequence[Card], variant: Variant) -> Board:
    """Deal across the columns from left to right, and the last cards to the variant's cells."""
    in_columns = len(cards) - len(variant.dealt_to_cells)
    in_cells = dict(zip(variant.dealt_to_cells, cards[in_columns:], strict=True))
    width = variant.columns
    columns = tuple(tuple(cards[first:in_columns:width]) for first in range(width))
    return Board(columns, tuple(map(in_cells.get, variant.cell_places)), variant=variant)


def _draw(number: int, seed: int) -> int:
    if number < 2**31:
        return (seed >> 16) & 0x7FFF
    if number < 2**32:
        return (seed >> 16) | 0x8000
    return (seed >> 16) + 1


@lru_cache(maxsize=16)
def is_numbered_shuffle(cards: tuple[Card, ...]) -> bool:
    """Whether some deal below 2**32 lays the 52 cards out in this order.

    A draw's lowest two bits depend only on the seed's lowest 18, so only those are searched. They
    must explain 39 bits of the order, which about one other order in two million allows.
    """
    deck, draws = list(DECK), []
    for card in cards:
        index, modulus = deck.index(card), gcd(len(deck), 4)
        draws.append((modulus, index % modulus))
        deck[index] = deck[-1]
        deck.pop()

    def explains_the_draws(seed: int) -> bool:
        for modulus, draw in draws:
            if (seed >> 16) % modulus != draw:
                return False
            seed = (seed * _MULTIPLIER + _INCREMENT) % 2**18
        return True

    first = draws[0][1] << 16
    return any(map(explains_the_draws, range(first, first + 2**16)))
