"""The solver's process pools. Each kind of work has its own, so that none waits for another."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from threading import Lock, Semaphore
from typing import TypeVar

from django.conf import settings

from games.infra.worker_processes import Workers
from games.refusal import Refusal

logger = logging.getLogger(__name__)

T = TypeVar("T")

_BEHIND_THE_SERVER = 10
# Far beyond any budget. It is for a job that was handed over in the instant of a worker's death.
_PATIENCE_S = 300


class Pool:
    """Its workers start with its first job, and again with the first after a death."""

    def __init__(self, workers: int, capacity: int, niceness: int = 0) -> None:
        self._count, self._niceness = workers, niceness
        self._room = Semaphore(capacity)
        self._lock = Lock()
        self._workers: Workers | None = None

    def run(self, job: Callable[[], T], before_waiting: Callable[[], None] = lambda: None) -> T:
        """For a thread that may wait. Raises an `unavailable` refusal."""
        with _death_as_refusal():
            future = self._submit(job)
            before_waiting()
            return future.result(_PATIENCE_S)

    async def run_async(self, job: Callable[[], T]) -> T:
        """Raises an `unavailable` refusal."""
        with _death_as_refusal():
            # In a thread, since it may have to start a process.
            future = await asyncio.to_thread(self._submit, job)
            # Before Python 3.12, a cancelled job keeps a broken pool from failing the others.
            return await asyncio.wait_for(asyncio.shield(asyncio.wrap_future(future)), _PATIENCE_S)

    def stop(self) -> None:
        with self._lock:
            if self._workers is not None:
                self._workers.abandon()
                self._workers = None

    def _submit(self, job: Callable[[], T]) -> Future[T]:
        if not self._room.acquire(blocking=False):
            raise Refusal("unavailable", "The solver is busy — try again in a moment")
        try:
            with self._lock:
                future = self._hand_to_workers(job)
        except BaseException:
            self._room.release()
            raise
        future.add_done_callback(lambda _: self._room.release())
        return future

    def _hand_to_workers(self, job: Callable[[], T]) -> Future[T]:
        if self._workers is not None:
            try:
                return self._workers.submit(job)
            except BrokenExecutor:
                self._workers.abandon()
                self._workers = None
        self._workers = Workers(self._count, niceness=self._niceness)
        return self._workers.submit(job)


@contextmanager
def _death_as_refusal() -> Iterator[None]:
    try:
        yield
    except (BrokenExecutor, OSError) as error:
        logger.warning("A solver process ended, hung or could not start: %r", error)
        raise Refusal("unavailable", "The solver stopped — try again in a moment") from None


DEALING = Pool(workers=1, capacity=64)
HINTS = Pool(settings.FREECELL_HINT_WORKERS, 4 * settings.FREECELL_HINT_WORKERS, _BEHIND_THE_SERVER)
BACKGROUND = Pool(workers=1, capacity=4, niceness=_BEHIND_THE_SERVER)
"""For pars and reviews."""


def stop_all() -> None:
    for pool in (DEALING, HINTS, BACKGROUND):
        pool.stop()
