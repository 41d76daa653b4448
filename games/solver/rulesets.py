"""Which moves a search tries, and which cards it sends home unasked. Proofs rest on this."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from games.solver.positions import CARDS, ONE_RANK


@cache
def _safe_in_play(home: bytes) -> bytes:
    """The wanted cards that the game's auto-play sends home."""
    return bytes(card for card in home if _is_spare(card, home))


@cache
def _safe_for_good(home: bytes) -> bytes:
    """The wanted cards that no win can need again, even by way of take-backs.

    The game's rule is not enough for that: a 5♠ can carry a red four that is taken back to carry
    the 3♣. Once the 3♣ is home too, no card in play can ever come to lie above the 5♠.
    """
    return bytes(card for card in home if _is_done_with(card, home))


def _is_spare(card: int, home: bytes) -> bool:
    """In the order CDHS, `suit ^ 1` and `suit ^ 2` have the other colour, and `^ 3` the same."""
    rank, suit = divmod(card, ONE_RANK)
    return rank <= 2 or min(home[suit ^ 1], home[suit ^ 2]) // ONE_RANK >= rank


def _is_done_with(card: int, home: bytes) -> bool:
    rank, suit = divmod(card, ONE_RANK)
    return rank <= 2 or (_is_spare(card, home) and home[suit ^ 3] // ONE_RANK >= rank - 1)


@cache
def worth_taking_back(home: bytes) -> bytes:
    tops = (wanted - ONE_RANK for wanted in home)
    return bytes(top for top in tops if top in CARDS and not _is_done_with(top, home))


class Ruleset(NamedTuple):
    """Which moves a search tries, and which cards go home after them."""

    safe: Callable[[bytes], bytes]
    every_move: bool
    """If not, no card is taken back. And none is parked, in a cell or an empty column, that has
    a card to go on or would leave its run for nothing. That saves a third of the work."""


FORWARD = Ruleset(_safe_in_play, every_move=False)
"""Enough for nearly every win, and the quickest."""
WITH_TAKE_BACKS = Ruleset(_safe_in_play, every_move=True)
"""Its lines, like those of `FORWARD`, are played with auto-play on."""
COMPLETE = Ruleset(_safe_for_good, every_move=True)
"""Misses no win, so emptying it is a proof. Its lines may need auto-play off."""
