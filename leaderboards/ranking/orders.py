"""The two orders that every board has."""

from enum import StrEnum
from typing import NamedTuple


class Criterion(NamedTuple):
    field: str
    higher_is_better: bool = False


# The game's id comes last only so that no two entries ever share a rank.
_BY_TIME = tuple(map(Criterion, ("time_ms", "moves", "finished_at", "game_id")))
_BY_SCORE = (Criterion("score", higher_is_better=True), *_BY_TIME)


class Order(StrEnum):
    TIME = "time"
    SCORE = "score"

    @property
    def wins_only(self) -> bool:
        return self is Order.TIME

    @property
    def criteria(self) -> tuple[Criterion, ...]:
        """Each breaks the ties of those before it."""
        return _BY_TIME if self is Order.TIME else _BY_SCORE
