"""How a day's winning times are spread."""

from collections.abc import Sequence
from typing import NamedTuple

BINS = 12
_WIDTHS_S = (5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600)


class Spread(NamedTuple):
    median_ms: int
    bin_ms: int
    counts: list[int]
    """From no time at all. The last bin has no upper end."""


def spread(times_ms: Sequence[int]) -> Spread:
    """The times are in order. The slowest tenth does not stretch the scale."""
    slow_ms = times_ms[len(times_ms) * 9 // 10]
    widths = [1000 * seconds for seconds in _WIDTHS_S]
    bin_ms = next((width for width in widths if slow_ms < width * (BINS - 1)), widths[-1])
    counts = [0] * BINS
    for time_ms in times_ms:
        counts[min(time_ms // bin_ms, BINS - 1)] += 1
    return Spread(times_ms[len(times_ms) // 2], bin_ms, counts)
