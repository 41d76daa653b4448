"""Showing that a long command is at work."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import Event, Thread
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")

_DOT_EVERY_S = 5


def with_bar(items: Iterable[T], total: int, unit: str) -> Iterable[T]:
    """A progress bar on standard error, if that is a terminal."""
    return tqdm(items, total=total, unit=unit, disable=None, leave=False)


@contextmanager
def dots() -> Iterator[None]:
    """Print a dot every few seconds, for work that cannot be counted."""
    done = Event()

    def print_dots() -> None:
        while not done.wait(_DOT_EVERY_S):
            print(".", end="", flush=True)

    (printer := Thread(target=print_dots)).start()
    try:
        yield
    finally:
        done.set()
        printer.join()
