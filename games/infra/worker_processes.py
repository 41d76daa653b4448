"""Worker processes that never outlive their parent."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from multiprocessing.connection import Connection
from threading import Thread
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Enough that the other cores stay busy while one batch is slow.
_QUEUED_BATCHES_PER_CORE = 16


class Workers(ProcessPoolExecutor):
    """Each holds one end of a pipe, and exits when the parent's end closes for any reason."""

    def __init__(self, count: int, *, niceness: int = 0) -> None:
        # Forking would copy the parent's sockets and its threads' locks.
        context = multiprocessing.get_context("spawn")
        workers_end, self._lifeline = context.Pipe(duplex=False)
        super().__init__(count, context, _init_worker, (workers_end, niceness))

    def abandon(self) -> None:
        """Stop the workers now, even in the middle of a job. Unfinished jobs fail."""
        self._lifeline.close()
        self.shutdown()


def map_on_all_cores(
    job: Callable[[Item], Result], items: Iterable[Item], batch_size: int
) -> Generator[Result]:
    """Results in order. Unlike `Executor.map`, it reads `items` only a little ahead."""
    remaining = iter(items)
    batches = iter(lambda: list(islice(remaining, batch_size)), [])
    first_two = list(islice(batches, 2))
    if len(first_two) < 2:
        yield from map(job, chain(*first_two))
        return
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    workers = Workers(cores)
    try:
        running: deque[Future[list[Result]]] = deque()
        for batch in chain(first_two, batches):
            running.append(workers.submit(_map_batch, job, batch))
            if len(running) >= cores * _QUEUED_BATCHES_PER_CORE:
                yield from running.popleft().result()
        while running:
            yield from running.popleft().result()
    finally:
        workers.abandon()


def _map_batch(job: Callable[[Item], Result], batch: list[Item]) -> list[Result]:
    return list(map(job, batch))


def _init_worker(lifeline: Connection, niceness: int) -> None:
    # Ctrl-C reaches the whole process group, but only the parent should handle it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    Thread(target=_exit_when_closed, args=[lifeline], daemon=True).start()


def _exit_when_closed(lifeline: Connection) -> None:
    try:
        lifeline.poll(None)
    finally:
        os._exit(1)
