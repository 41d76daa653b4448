"""How games are ordered: on a leaderboard, by its sort key, and in a race, by place."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple, Protocol, TypeVar

K = TypeVar("K")

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Ranked(Protocol):
    @property
    def game_id(self) -> str: ...
    @property
    def time_ms(self) -> int: ...
    @property
    def moves(self) -> int: ...
    @property
    def score(self) -> int: ...
    @property
    def finished_at(self) -> datetime: ...


class Order(StrEnum):
    TIME = "time"
    SCORE = "score"
    MOVES = "moves"

    @property
    def wins_only(self) -> bool:
        return _RULES[self].wins_only

    def value_of(self, result: Ranked) -> int:
        """The number that the leaderboard shows and ranks by."""
        return _RULES[self].value_of(result)

    def key(self, result: Ranked) -> bytes:
        return sort_key(*_RULES[self].sort_by(result), then=result)


class _Rule(NamedTuple):
    wins_only: bool
    value_of: Callable[[Ranked], int]
    sort_by: Callable[[Ranked], tuple[int, ...]]
    """Smaller is better."""


_RULES = {
    Order.TIME: _Rule(
        wins_only=True,
        value_of=lambda result: result.time_ms,
        sort_by=lambda result: (result.time_ms, result.moves),
    ),
    Order.SCORE: _Rule(
        wins_only=False,
        value_of=lambda result: result.score,
        sort_by=lambda result: (-result.score, result.time_ms, result.moves),
    ),
    Order.MOVES: _Rule(
        wins_only=True,
        value_of=lambda result: result.moves,
        sort_by=lambda result: (result.moves, result.time_ms),
    ),
}


def sort_key(*numbers: int, then: Ranked) -> bytes:
    """Bytes that sort by the numbers, and then by which game finished first.

    With one key column, one index serves every leaderboard. The game's id comes last, so that no
    two entries share a rank.
    """
    finished = (then.finished_at - _EPOCH) // timedelta(microseconds=1)
    packed = ((number + 2**63).to_bytes(8) for number in (*numbers, finished))
    return b"".join(packed) + then.game_id.encode()


def paused_key(win: Ranked) -> bytes:
    """For `Order.MOVES`. A paused win has no time to break a tie with, so it loses the tie."""
    return sort_key(win.moves, 2**63 - 1, then=win)


class RacePerformance(Protocol):
    """How far a racer got within the time limit."""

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


def race_places(performances: Mapping[K, RacePerformance]) -> dict[K, int]:
    """Winners by time and moves, then the others by score, then racers who never moved.

    Racers who tie share a place. If nobody moved, nobody gets a place.
    """
    if not any(performance.played for performance in performances.values()):
        return {}
    keys = {racer: _race_key(performance) for racer, performance in performances.items()}
    ordered = sorted(keys.values())
    return {racer: bisect_left(ordered, key) + 1 for racer, key in keys.items()}


def order_is_in_doubt(wins: Iterable[tuple[int, int]]) -> bool:
    """Whether the order could be another if a racer had lied about their time.

    Each win has the time that counts, and the time at which it reached the server.
    """
    return any(
        next_ms <= received_ms and (at_ms < received_ms or next_ms < next_received_ms)
        for (at_ms, received_ms), (next_ms, next_received_ms) in pairwise(sorted(wins))
    )


def _race_key(performance: RacePerformance) -> tuple[int, ...]:
    if performance.won:
        return 0, performance.time_ms, performance.moves
    # Time does not break these ties, or giving up early would beat trying to the end.
    return (1, -performance.score) if performance.played else (2,)
