"""Which moves a search tries, and which cards it sends home automatically."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from games.rules import Variant
from games.solver.positions import CARDS, ONE_RANK


@cache
def _safe_for_autoplay(home: bytes) -> bytes:
    """Of the cards that home needs next, those that the game's auto-play sends there."""
    return bytes(card for card in home if _is_safe(card, home))


@cache
def _safe_for_proofs(home: bytes) -> bytes:
    """Of the cards that home needs next, those that no win needs in play, even with take-backs.

    The game's rule is not enough for that: a 5♠ can carry a red four that is taken back to carry
    the 3♣. Once the 3♣ is home too, no card in play can ever come to lie above the 5♠.
    """
    return bytes(card for card in home if _is_never_needed(card, home))


def _is_safe(card: int, home: bytes) -> bool:
    """In the order CDHS, `suit ^ 1` and `suit ^ 2` have the other colour, and `^ 3` the same."""
    rank, suit = divmod(card, ONE_RANK)
    return rank <= 2 or min(home[suit ^ 1], home[suit ^ 2]) // ONE_RANK >= rank


def _is_never_needed(card: int, home: bytes) -> bool:
    rank, suit = divmod(card, ONE_RANK)
    return rank <= 2 or (_is_safe(card, home) and home[suit ^ 3] // ONE_RANK >= rank - 1)


@cache
def _worth_taking_back(home: bytes) -> bytes:
    tops = (wanted - ONE_RANK for wanted in home)
    return bytes(top for top in tops if top in CARDS and not _is_never_needed(top, home))


class Ruleset(NamedTuple):
    """Which moves a search tries, and which cards go home after them."""

    hosts: tuple[bytes, ...]
    """By card: the cards on which it fits."""
    kings_only: bool
    safe: Callable[[bytes], bytes]
    worth_taking_back: Callable[[bytes], bytes]
    every_move: bool
    """If False, no card is taken back from home. Nor does a card go to a cell or an empty column
    if it fits on a card, or if that splits a run needlessly. This saves a third of the work."""


@cache
def forward(variant: Variant) -> Ruleset:
    """Enough for nearly every win, and the quickest."""
    hosts = tuple(
        bytes(host for host in CARDS if card in CARDS and variant.fits(CARDS[card], CARDS[host]))
        for card in range(max(CARDS) + 1)
    )
    if variant.builds_in_suit:
        # Only a lower card of its suit could lie on a card that can go home, and those are home.
        return Ruleset(hosts, variant.kings_only, lambda home: home, lambda home: b"", False)
    return Ruleset(hosts, variant.kings_only, _safe_for_autoplay, _worth_taking_back, False)


def with_take_backs(variant: Variant) -> Ruleset:
    """Its lines, like those of `forward`, are played with auto-play on."""
    return forward(variant)._replace(every_move=True)


def complete(variant: Variant) -> Ruleset:
    """Misses no win, so an exhausted search is a proof. Its lines may need auto-play off."""
    ruleset = with_take_backs(variant)
    return ruleset if variant.builds_in_suit else ruleset._replace(safe=_safe_for_proofs)
