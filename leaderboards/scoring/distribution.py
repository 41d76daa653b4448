"""Statistics over a whole leaderboard: percentiles, and the spread of a day's winning times."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

BINS = 12
_BIN_WIDTHS_S = (5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600)


class Spread(NamedTuple):
    """A histogram of winning times."""

    median_ms: int
    bin_ms: int
    counts: list[int]
    """The first bin starts at 0, and the last has no upper limit."""


def percentile(rank: int, total: int) -> int | None:
    """The percentage of the other entries that rank lower, rounded down. None if there are none."""
    return 100 * max(0, total - rank) // (total - 1) if total > 1 else None


def spread(times_ms: Sequence[int]) -> Spread:
    """`times_ms` must be sorted. The slowest tenth is ignored in choosing the bin width."""
    slow_ms = times_ms[len(times_ms) * 9 // 10]
    widths = [1000 * seconds for seconds in _BIN_WIDTHS_S]
    bin_ms = next((width for width in widths if slow_ms < width * (BINS - 1)), widths[-1])
    counts = [0] * BINS
    for time_ms in times_ms:
        counts[min(time_ms // bin_ms, BINS - 1)] += 1
    return Spread(int(median(times_ms)), bin_ms, counts)
