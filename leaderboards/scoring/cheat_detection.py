"""Heuristics that suggest that a program played a game."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from games.log import Event
from games.log.events import OUTAGE_DELAY
from games.rules import HOME, Move

MIN_WIN_MS = 12_000
FAST_WIN_MS = 120_000

# Shorter gaps come from a burst after a reconnect, or from a key that is held down.
_MIN_GAP_MS = 100
_MIN_GAPS = 20
_EVEN_SHARE = 0.8
_MIN_CHOICES = 15
_MATCHING_SHARE = 0.85


class EvenTiming(NamedTuple):
    gap_ms: int
    within_ms: int
    even_gaps: int
    gaps: int


class SelfTimed(NamedTuple):
    """The moves that the player's own clock timed in an outage, and how long it says they took."""

    moves: int = 0
    time_ms: int = 0

    def is_too_fast(self, pace: float) -> bool:
        """A slow start must not leave room to claim that the rest of a game took no time."""
        return pace > 0 and self.moves >= _MIN_GAPS and self.moves * 1000 > pace * self.time_ms


def is_too_fast(*, moves_made: int, time_ms: int, pace: float) -> bool:
    """`pace` is the limit in moves per second, or 0 for no limit.

    It applies to the average of the whole game, undone moves included, so a burst of moves after
    a reconnect does not exceed it.
    """
    return pace > 0 and (time_ms < MIN_WIN_MS or moves_made * 1000 > pace * time_ms)


def self_timed_moves(events: Sequence[Event]) -> SelfTimed:
    delayed = [pair for pair in pairwise(events) if OUTAGE_DELAY in pair[1]]
    return SelfTimed(
        moves=sum(event["type"] == "moved" for _, event in delayed),
        time_ms=sum(event["at_ms"] - before["at_ms"] for before, event in delayed),
    )


def even_timing(events: Sequence[Event]) -> EvenTiming | None:
    """The usual gap between moves, if the gaps are more regular than a person's would be."""
    gaps = [gap for gap in _gaps_before_new_moves(events) if gap >= _MIN_GAP_MS]
    if len(gaps) < _MIN_GAPS:
        return None
    median = median_low(gaps)
    within = max(5, median * 3 // 100)
    even_gaps = sum(abs(gap - median) <= within for gap in gaps)
    return (
        EvenTiming(median, within, even_gaps, len(gaps))
        if even_gaps >= _EVEN_SHARE * len(gaps)
        else None
    )


def similarity(played: Iterable[Move], solution: Iterable[Move]) -> float | None:
    """The share of their moves that two lines have in common, if it is too much for chance."""
    ours, theirs = _choices(played), _choices(solution)
    if len(theirs) < _MIN_CHOICES:
        return None
    share = SequenceMatcher(None, ours, theirs, autojunk=False).ratio()
    return share if share >= _MATCHING_SHARE else None


def _gaps_before_new_moves(events: Sequence[Event]) -> Iterator[int]:
    """Repeated moves are skipped: they may be redos, which a held-down key repeats evenly."""
    made = set()
    for before, event in pairwise(events):
        if event["type"] == "moved":
            if before["type"] == "moved" and (event["card"], event["to"]) not in made:
                yield event["at_ms"] - before["at_ms"]
            made.add((event["card"], event["to"]))


def _choices(moves: Iterable[Move]) -> list[tuple[str, bool]]:
    """Ignores which cell or column a card goes to, and moves home, which depend on auto-play."""
    # In every variant, cells are named by letters and columns by numbers.
    return [(move.card, move.to.isalpha()) for move in moves if move.to != HOME]
