"""Where a game's time went. It names no card."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from games.log.events import Event
from games.log.history import ProgressPoint

SPLITS = (13, 26, 39)
"""In cards home."""
_THINKS_LISTED = 3
_TAKES_BACK = ("undone", "restarted")
_ENDS_A_THINK = ("moved", "resigned", *_TAKES_BACK)


class Span(NamedTuple):
    """A stretch of a game's clock."""

    from_ms: int
    to_ms: int


class Think(NamedTuple):
    """The time that the player looked at one position."""

    seq: int
    """The event that led to the position."""
    moves: int
    """How many moves led to it, without those that had been undone."""
    at_ms: int
    spent_ms: int


class Timing(NamedTuple):
    """No think, and no time lost to undone moves, includes an outage."""

    thinks: list[Think]
    """The longest, the longest first."""
    undone: int
    undone_ms: int
    """From each move that left the kept line, to the undo or restart that came back to it."""
    outage_ms: int


class Split(NamedTuple):
    """When two games first had this many cards home. None for one that never had."""

    cards_home: int
    at_ms: int | None
    other_ms: int | None

    @property
    def behind_ms(self) -> int | None:
        """Negative if the first game was ahead."""
        return None if self.at_ms is None or self.other_ms is None else self.at_ms - self.other_ms


def timing_of(events: Sequence[Event], kept_seqs: Sequence[int], outages: Iterable[Span]) -> Timing:
    """`events` are all of the game's, from `started` on."""
    down = _merged(outages)

    def own_ms(span: Span) -> int:
        return span.to_ms - span.from_ms - _overlap_ms(span, down)

    thinks = (
        Think(seq, moves, span.from_ms, spent_ms)
        for seq, moves, span in _looks(events)
        if (spent_ms := own_ms(span))
    )
    return Timing(
        thinks=nlargest(_THINKS_LISTED, thinks, key=lambda think: think.spent_ms),
        undone=sum(event["type"] == "moved" for event in events) - len(kept_seqs),
        undone_ms=sum(map(own_ms, _detours(events, kept_seqs))),
        outage_ms=_overlap_ms(Span(0, events[-1]["at_ms"]), down),
    )


def splits_of(
    progress: Sequence[ProgressPoint],
    other: Sequence[ProgressPoint] = (),
    marks: Iterable[int] = SPLITS,
) -> list[Split]:
    """A mark that a game's starting position has passed already is left out."""
    return [
        Split(mark, _reached_ms(progress, mark), _reached_ms(other, mark))
        for mark in marks
        if mark > progress[0].cards_home
    ]


def _reached_ms(progress: Iterable[ProgressPoint], mark: int) -> int | None:
    return next((at_ms for at_ms, cards_home in progress if cards_home >= mark), None)


def _looks(events: Sequence[Event]) -> Iterator[tuple[int, int, Span]]:
    """A hint or a setting interrupts no think. The wait for a deadline is not one."""
    moves = 0
    acts = (event for event in events if event["type"] in _ENDS_A_THINK)
    for before, after in pairwise([events[0], *acts]):
        moves = {"moved": moves + 1, "undone": moves - 1}.get(before["type"], 0)
        yield before["seq"], moves, Span(before["at_ms"], after["at_ms"])


def _detours(events: Sequence[Event], kept_seqs: Sequence[int]) -> Iterator[Span]:
    for before, after in pairwise([0, *kept_seqs, len(events)]):
        between = events[before + 1 : after]
        times = [event["at_ms"] for event in between if event["type"] in ("moved", *_TAKES_BACK)]
        if times:
            yield Span(times[0], times[-1])


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.from_ms <= merged[-1].to_ms:
            merged[-1] = Span(merged[-1].from_ms, max(merged[-1].to_ms, span.to_ms))
        else:
            merged.append(span)
    return merged


def _overlap_ms(span: Span, others: Iterable[Span]) -> int:
    return sum(max(0, min(span.to_ms, to) - max(span.from_ms, since)) for since, to in others)
