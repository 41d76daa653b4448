"""The orders in which games are ranked, and the keys by which every leaderboard is sorted."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple, Protocol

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

    @property
    def wins_only(self) -> bool:
        return _RULES[self].wins_only

    def figure(self, result: Ranked) -> int:
        """The number that the leaderboard shows and ranks by."""
        return _RULES[self].figure(result)

    def key(self, result: Ranked) -> bytes:
        return sort_key(*_RULES[self].sort_by(result), then=result)


class _Rule(NamedTuple):
    wins_only: bool
    figure: Callable[[Ranked], int]
    sort_by: Callable[[Ranked], tuple[int, ...]]
    """Smaller is better."""


_RULES = {
    Order.TIME: _Rule(
        wins_only=True,
        figure=lambda result: result.time_ms,
        sort_by=lambda result: (result.time_ms, result.moves),
    ),
    Order.SCORE: _Rule(
        wins_only=False,
        figure=lambda result: result.score,
        sort_by=lambda result: (-result.score, result.time_ms, result.moves),
    ),
}


def sort_key(*numbers: int, then: Ranked) -> bytes:
    """Bytes that sort as the numbers do, and then by whose game finished first.

    So one index serves every board. The game's id comes last, so that no two share a rank.
    """
    finished = (then.finished_at - _EPOCH) // timedelta(microseconds=1)
    packed = ((number + 2**63).to_bytes(8) for number in (*numbers, finished))
    return b"".join(packed) + then.game_id.encode()
