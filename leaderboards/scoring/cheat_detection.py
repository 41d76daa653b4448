"""What the timing of a win says about how it was found."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean, median_low, stdev
from typing import NamedTuple

from games.log import Event
from games.log.events import OUTAGE_DELAY

MIN_WIN_MS = 12_000

# Shorter gaps come from a burst after a reconnect, or from a key that is held down.
_MIN_GAP_MS = 100
_MIN_GAPS = 20
_EVEN_SHARE = 0.8
# A gap of so many usual ones is a pause to think.
_THINKING_GAPS = 3
_TRANSCRIBING_PAUSE_MS = 20_000
# Only a pause among the first moves can be the time that it takes to type the cards in.
_OPENING_MOVES = 3
_FLUENT_SEARCH_S = 5

FEWEST_WINS_ON_RECORD = 5
# In standard deviations of the logarithm, which a few wins may well understate.
_FAR_AHEAD = 3.5
_LEAST_SPREAD = 0.25


class EvenTiming(NamedTuple):
    gap_ms: int
    within_ms: int
    even_gaps: int
    gaps: int


class Rhythm(NamedTuple):
    """How a game's time was spent."""

    first_pause_ms: int
    """The longest of the opening's gaps."""
    usual_gap_ms: int
    thinking_ms: int
    """What the later pauses took beyond the usual gap."""
    undone: int

    @classmethod
    def of(cls, events: Sequence[Event], undone: int) -> "Rhythm":
        times = [0, *(event["at_ms"] for event in events if event["type"] == "moved")]
        gaps = [after - before for before, after in pairwise(times)] or [0]
        usual, first = max(median_low(gaps), _MIN_GAP_MS), max(gaps[:_OPENING_MOVES])
        gaps.remove(first)
        thinking = sum(gap - usual for gap in gaps if gap > _THINKING_GAPS * usual)
        return cls(first, usual, thinking, undone)

    @property
    def search_s(self) -> float:
        """Roughly how long the player searched. The first pause is the easiest to fake."""
        first_ms = max(0, self.first_pause_ms - self.usual_gap_ms)
        return (first_ms / 2 + self.thinking_ms) / 1000 + self.undone

    @property
    def is_fluent(self) -> bool:
        """As if the player knew every move from the start."""
        return not self.undone and self.search_s < _FLUENT_SEARCH_S

    @property
    def looks_transcribed(self) -> bool:
        is_long = self.first_pause_ms >= max(_TRANSCRIBING_PAUSE_MS, 8 * self.usual_gap_ms)
        # Someone who reads moves off a screen may lose their place for a moment.
        return is_long and not self.undone and self.thinking_ms <= 3 * self.usual_gap_ms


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


def is_far_below(value: int, record: Sequence[int]) -> bool:
    """Whether a win's time or length is too low for a player whose earlier wins had these."""
    if len(record) < FEWEST_WINS_ON_RECORD:
        return False
    logs = [math.log(max(1, earlier)) for earlier in record]
    spread = max(_LEAST_SPREAD, stdev(logs))
    return math.log(max(1, value)) < fmean(logs) - _FAR_AHEAD * spread


def _gaps_before_new_moves(events: Sequence[Event]) -> Iterator[int]:
    """Repeated moves are skipped: they may be redos, which a held-down key repeats evenly."""
    made = set()
    for before, event in pairwise(events):
        if event["type"] == "moved":
            if before["type"] == "moved" and (event["card"], event["to"]) not in made:
                yield event["at_ms"] - before["at_ms"]
            made.add((event["card"], event["to"]))
