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
from games.refusal import Refusal, gettext_noop

logger = logging.getLogger(__name__)

T = TypeVar("T")

# Hints and background jobs get a lower CPU priority than the server.
_NICENESS = 10
# Far longer than any search takes. It catches a job that was submitted just as its worker died.
_TIMEOUT_S = 300


class Pool:
    """The workers start with the first job. If one dies, the next job starts new ones."""

    def __init__(self, workers: int, capacity: int, niceness: int = 0) -> None:
        self._count, self._niceness = workers, niceness
        self._free_slots = Semaphore(capacity)
        self._lock = Lock()
        self._workers: Workers | None = None

    def run(self, job: Callable[[], T], before_waiting: Callable[[], None] = lambda: None) -> T:
        """Blocks the calling thread. Raises an `unavailable` refusal."""
        with _refuse_if_worker_fails():
            future = self._submit(job)
            before_waiting()
            return future.result(_TIMEOUT_S)

    async def run_async(self, job: Callable[[], T]) -> T:
        """Raises an `unavailable` refusal."""
        with _refuse_if_worker_fails():
            # In a thread, since it may have to start a process.
            future = await asyncio.to_thread(self._submit, job)
            # Shielded, because before Python 3.12 a pool that breaks while it holds a cancelled job
            # leaves its other jobs waiting instead of failing them.
            return await asyncio.wait_for(asyncio.shield(asyncio.wrap_future(future)), _TIMEOUT_S)

    def stop(self) -> None:
        with self._lock:
            if self._workers is not None:
                self._workers.abandon()
                self._workers = None

    def _submit(self, job: Callable[[], T]) -> Future[T]:
        if not self._free_slots.acquire(blocking=False):
            raise Refusal("unavailable", gettext_noop("The solver is busy — try again in a moment"))
        try:
            with self._lock:
                future = self._submit_to_workers(job)
        except BaseException:
            self._free_slots.release()
            raise
        future.add_done_callback(lambda _: self._free_slots.release())
        return future

    def _submit_to_workers(self, job: Callable[[], T]) -> Future[T]:
        if self._workers is not None:
            try:
                return self._workers.submit(job)
            except BrokenExecutor:
                self._workers.abandon()
                self._workers = None
        self._workers = Workers(self._count, niceness=self._niceness)
        return self._workers.submit(job)


@contextmanager
def _refuse_if_worker_fails() -> Iterator[None]:
    try:
        yield
    except (BrokenExecutor, OSError) as error:
        logger.warning("A solver process ended, hung or could not start: %r", error)
        raise Refusal(
            "unavailable", gettext_noop("The solver stopped — try again in a moment")
        ) from None


DEALING = Pool(workers=1, capacity=64)
HINTS = Pool(settings.FREECELL_HINT_WORKERS, 4 * settings.FREECELL_HINT_WORKERS, _NICENESS)
BACKGROUND = Pool(workers=1, capacity=4, niceness=_NICENESS)
"""For pars, reviews and cheat checks."""
STOCKING = Pool(workers=1, capacity=1, niceness=19)
"""For filling the stock of ranked deals, with CPU time that nothing else wants."""


def stop_all() -> None:
    for pool in (DEALING, HINTS, BACKGROUND, STOCKING):
        pool.stop()
