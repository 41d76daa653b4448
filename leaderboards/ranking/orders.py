"""The two orders of a board of games, and the keys by which every board is sorted."""

from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Protocol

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
        return self is Order.TIME

    def key(self, result: Ranked) -> bytes:
        first = () if self is Order.TIME else (-result.score,)
        return sort_key(*first, result.time_ms, result.moves, then=result)


def sort_key(*numbers: int, then: Ranked) -> bytes:
    """Bytes that sort as the numbers do, and then by whose game finished first.

    So one index serves every board. The game's id comes last, so that no two share a rank.
    """
    finished = (then.finished_at - _EPOCH) // timedelta(microseconds=1)
    packed = ((number + 2**63).to_bytes(8) for number in (*numbers, finished))
    return b"".join(packed) + then.game_id.encode()
