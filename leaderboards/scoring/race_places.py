"""The order in which a race's racers are placed."""

from collections.abc import Mapping
from typing import Protocol, TypeVar

K = TypeVar("K")


class RacePerformance(Protocol):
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


def places(performances: Mapping[K, RacePerformance]) -> dict[K, int]:
    """Wins by time and moves, then the rest by score, then those who never moved. Equals share.

    If nobody moved, nobody gets a place.
    """
    if not any(performance.played for performance in performances.values()):
        return {}
    keys = {racer: _key(performance) for racer, performance in performances.items()}
    ordered = sorted(keys.values())
    return {racer: ordered.index(key) + 1 for racer, key in keys.items()}


def _key(performance: RacePerformance) -> tuple[int, ...]:
    if performance.won:
        return 0, performance.time_ms, performance.moves
    # Not by time as well, or giving up early would beat trying to the end.
    return (1, -performance.score) if performance.played else (2,)
