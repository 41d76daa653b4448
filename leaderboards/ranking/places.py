"""The order in which a race's racers are placed."""

from collections.abc import Mapping
from typing import Protocol, TypeVar

K = TypeVar("K")


class Showing(Protocol):
    """How far a racer came within the time limit."""

    @property
    def won(self) -> bool: ...
    @property
    def time_ms(self) -> int: ...
    @property
    def moves(self) -> int: ...
    @property
    def score(self) -> int: ...
    @property
    def played(self) -> bool: ...


def places(showings: Mapping[K, Showing]) -> dict[K, int]:
    """Wins by time and moves, then the rest by score, then those who never moved. Equals share.

    If nobody moved, nobody gets a place.
    """
    if not any(showing.played for showing in showings.values()):
        return {}
    keys = {racer: _key(showing) for racer, showing in showings.items()}
    ordered = sorted(keys.values())
    return {racer: ordered.index(key) + 1 for racer, key in keys.items()}


def _key(showing: Showing) -> tuple[int, ...]:
    if showing.won:
        return 0, showing.time_ms, showing.moves
    # Not by time as well, or giving up early would beat trying to the end.
    return (1, -showing.score) if showing.played else (2,)
