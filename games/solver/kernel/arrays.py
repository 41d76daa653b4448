"""Arrays of 64-bit integers, in which the kernel keeps everything."""

from array import array
from typing import TypeAlias

Ints: TypeAlias = "array[int]"


def zeros(count: int) -> Ints:
    return array("q", [0]) * count


def doubled(items: Ints) -> Ints:
    """A copy with twice the room."""
    larger: Ints = zeros(2 * len(items))
    larger[: len(items)] = items
    return larger
