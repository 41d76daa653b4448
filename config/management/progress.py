"""A progress bar on standard error, if that is a terminal."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def with_bar(items: Iterable[T], total: int, unit: str) -> Iterable[T]:
    return tqdm(items, total=total, unit=unit, disable=None, leave=False)
