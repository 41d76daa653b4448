"""Numbered deals: Microsoft's shuffle, with FreeCell Pro's extension to 33 bits."""

import re

from games.refusal import Malformed, excerpt
from games.rules.board import Board
from games.rules.cards import DECK
from games.rules.places import COLUMNS

LAST_DEAL = 2**33 - 1

UNWINNABLE_DEALS = frozenset({11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948})
"""All those up to 1,000,000. Nothing is claimed of higher numbers."""

_TYPED_NUMBER = re.compile(r"#?\s*([0-9]{1,20}|[0-9]{1,3}(?:,[0-9]{3}){1,6})")


def deal(number: int) -> Board:
    """The board with which deal `number` starts."""
    seed = check_deal_number(number)
    deck = list(DECK)
    dealt = []
    while deck:
        seed = (seed * 214013 + 2531011) % 2**32
        index = _draw(number, seed) % len(deck)
        dealt.append(deck[index])
        deck[index] = deck[-1]
        deck.pop()
    return Board(tuple(tuple(dealt[first :: len(COLUMNS)]) for first in range(len(COLUMNS))))


def _draw(number: int, seed: int) -> int:
    if number < 2**31:
        return (seed >> 16) & 0x7FFF
    if number < 2**32:
        return (seed >> 16) | 0x8000
    return (seed >> 16) + 1


def check_deal_number(number: object) -> int:
    if type(number) is int and 1 <= number <= LAST_DEAL:
        return number
    raise Malformed(f"{excerpt(number)} is not a deal: they are numbered 1 to {LAST_DEAL:,}")


def parse_deal_number(text: str) -> int:
    """Read a deal number as people type it: `11982` or `#11,982`."""
    match = _TYPED_NUMBER.fullmatch(text.strip())
    return check_deal_number(int(match[1].replace(",", "")) if match else text)
