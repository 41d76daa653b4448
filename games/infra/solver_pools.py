"""The solver's process pools. Each kind of work has its own, so that none waits for another."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from threading import Lock
from typing import Any, TypeVar

from django.conf import settings

from games.infra.fair_queue import SITE, FairQueue, Requester
from games.infra.request_slots import release_request_slot
from games.infra.worker_processes import Workers
from games.refusal import Refusal, gettext_noop

logger = logging.getLogger(__name__)

T = TypeVar("T")

# Hints and background jobs get a lower CPU priority than the server.
_NICENESS = 10
# Far longer than any search takes. It catches a job that was submitted just as its worker died.
_TIMEOUT_S = 300


class Pool:
    """The workers start with the first job. If one dies, the next job starts new ones.

    Jobs wait in a fair queue. For each worker, one thread takes the next job and hands it over.
    """

    def __init__(self, workers: int, capacity: int, niceness: int = 0) -> None:
        self._count, self._niceness = workers, niceness
        self._queue = FairQueue[tuple[Callable[[], Any], Future[Any], int]](capacity)
        self._threads = ThreadPoolExecutor(workers, thread_name_prefix="solver")
        self._lock = Lock()
        self._workers: Workers | None = None
        self._times_stopped = 0

    def run(
        self,
        job: Callable[[], T],
        requester: Requester = SITE,
    ) -> T:
        """Blocks the calling thread. Raises an `unavailable` refusal."""
        with _refuse_if_worker_fails():
            outcome = self._enqueue(job, requester)
            release_request_slot()
            return outcome.result(_TIMEOUT_S)

    async def run_async(self, job: Callable[[], T], requester: Requester = SITE) -> T:
        """Raises an `unavailable` refusal. A job that is cancelled while it waits never runs."""
        with _refuse_if_worker_fails():
            outcome = asyncio.wrap_future(self._enqueue(job, requester))
            return await asyncio.wait_for(outcome, _TIMEOUT_S)

    def stop(self) -> None:
        """Fail the running jobs and the waiting ones."""
        with self._lock:
            self._times_stopped += 1
            if self._workers is not None:
                self._workers.abandon()
                self._workers = None

    def _enqueue(self, job: Callable[[], T], requester: Requester) -> Future[T]:
        outcome: Future[T] = Future()
        self._queue.add(requester, (job, outcome, self._times_stopped))
        self._threads.submit(self._run_next)
        return outcome

    def _run_next(self) -> None:
        requester, (job, outcome, times_stopped) = self._queue.take()
        if not outcome.set_running_or_notify_cancel():
            self._queue.finish(requester)
            return
        try:
            try:
                answer = self._submit(job, times_stopped).result(_TIMEOUT_S)
            finally:
                # Before the answer is given, so that the requester can ask again at once.
                self._queue.finish(requester)
        except Exception as error:
            outcome.set_exception(error)
        else:
            outcome.set_result(answer)

    def _submit(self, job: Callable[[], T], times_stopped: int) -> Future[T]:
        with self._lock:
            if times_stopped != self._times_stopped:
                raise BrokenExecutor("The pool was stopped while the job waited")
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
HINTS = Pool(settings.FREECELL_HINT_WORKERS, 8 * settings.FREECELL_HINT_WORKERS, _NICENESS)
ANALYSIS = Pool(settings.FREECELL_HINT_WORKERS, capacity=16, niceness=_NICENESS)
"""For the analysis board. A waiting request holds a view's thread, so the capacity is fixed."""
BACKGROUND = Pool(workers=1, capacity=8, niceness=_NICENESS)
"""For pars, reviews and cheat checks."""
STOCKING = Pool(workers=1, capacity=1, niceness=19)
"""For filling the stock of ranked deals, with CPU time that nothing else wants."""
MINING = Pool(workers=1, capacity=1, niceness=19)
"""For finding puzzles, likewise."""
PAR_PROOFS = Pool(workers=1, capacity=1, niceness=19)
"""For proving a par shortest, which would keep a review waiting for many seconds."""


def stop_all() -> None:
    for pool in (DEALING, HINTS, ANALYSIS, BACKGROUND, STOCKING, MINING, PAR_PROOFS):
        pool.stop()
