"""Signs that a game was not played by hand."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from games.log import Event
from games.rules import CELLS, HOME, Move

QUICKEST_WIN_MS = 12_000
FAST_WIN_MS = 120_000

# Shorter gaps come from a burst after a reconnect, or from a key that is held down.
_SHORTEST_GAP_MS = 100
_FEWEST_GAPS = 20
_EVEN_SHARE = 0.8
_FEWEST_CHOICES = 15
_MATCHING_SHARE = 0.85


class EvenTiming(NamedTuple):
    gap_ms: int
    within_ms: int
    on_beat: int
    gaps: int


def is_too_quick(*, moves_made: int, time_ms: int, pace: float) -> bool:
    """`pace` is in moves a second, or 0 for no limit. It is over the whole game, undone moves
    included, so a burst of moves after a reconnect is no sign."""
    return pace > 0 and (time_ms < QUICKEST_WIN_MS or moves_made * 1000 > pace * time_ms)


def even_timing(events: Sequence[Event]) -> EvenTiming | None:
    """The beat that most moves keep, if they keep one more closely than a hand can."""
    gaps = [gap for gap in _gaps_before_new_moves(events) if gap >= _SHORTEST_GAP_MS]
    if len(gaps) < _FEWEST_GAPS:
        return None
    usual = median_low(gaps)
    within = max(5, usual * 3 // 100)
    on_beat = sum(abs(gap - usual) <= within for gap in gaps)
    return (
        EvenTiming(usual, within, on_beat, len(gaps))
        if on_beat >= _EVEN_SHARE * len(gaps)
        else None
    )


def similarity(played: Iterable[Move], solvers: Iterable[Move]) -> float | None:
    """The share of their moves that two lines have in common, if it is too much for chance."""
    ours, theirs = _choices(played), _choices(solvers)
    if len(theirs) < _FEWEST_CHOICES:
        return None
    share = SequenceMatcher(None, ours, theirs, autojunk=False).ratio()
    return share if share >= _MATCHING_SHARE else None


def _gaps_before_new_moves(events: Sequence[Event]) -> Iterator[int]:
    """A move that was made before may be a redo, which a held key repeats evenly."""
    made = set()
    for before, event in pairwise(events):
        if event["type"] == "moved":
            if before["type"] == "moved" and (event["card"], event["to"]) not in made:
                yield event["at_ms"] - before["at_ms"]
            made.add((event["card"], event["to"]))


def _choices(moves: Iterable[Move]) -> list[tuple[str, bool]]:
    """Which cell or empty column is no choice, and moves home depend on the auto-play setting."""
    return [(move.card, move.to in CELLS) for move in moves if move.to != HOME]
