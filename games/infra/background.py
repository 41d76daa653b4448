"""What all background work shares: surviving a failure, letting moves go first, and stopping."""

import asyncio
import logging
import threading
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from redis import RedisError

from games.refusal import Refusal

logger = logging.getLogger(__name__)

Loop = Callable[[], Awaitable[None]]
_RESTART_AFTER_S = 1
_CANCEL_AGAIN_AFTER_S = 0.5

stopping = threading.Event()
"""Set when the server stops. A thread cannot be cancelled, so long work must check this."""


async def keep_running(loop: Loop) -> None:
    while True:
        with log_failure(loop.__qualname__):
            await loop()
        await asyncio.sleep(_RESTART_AFTER_S)


async def cancel_all(tasks: Iterable[asyncio.Task[None]]) -> None:
    """Returns when they have ended.

    It asks again and again, because Redis's client can swallow a cancellation on Python 3.11.
    """
    running = set(tasks)
    while running:
        for task in running:
            task.cancel()
        _, running = await asyncio.wait(running, timeout=_CANCEL_AGAIN_AFTER_S)


@contextmanager
def log_failure(name: str) -> Iterator[None]:
    """For work that will be started again. An outage gets one line, and a bug its traceback."""
    try:
        yield
    except RedisError as outage:
        logger.warning("%s is waiting for Redis: %s", name, outage)
    except Refusal as outage:
        logger.warning("%s is waiting: %s", name, outage.__cause__ or outage)
    except Exception:
        logger.exception("%s failed and will be restarted", name)


@contextmanager
def give_way(needed: bool = True) -> Iterator[None]:
    """After a write to SQLite, pause for as long as it took.

    SQLite has one write lock and no queue for it: whoever waits tries again now and then. So writes
    that follow each other with no gap would keep moves waiting for as long as they go on.
    """
    began_at = time.monotonic()
    yield
    if needed and connection.vendor == "sqlite" and not connection.in_atomic_block:
        stopping.wait(time.monotonic() - began_at)


def breathe() -> None:
    """For a long computation in a thread: let a thread that waits for the GIL have it now.

    Otherwise each of the several threads that a move passes through would wait 5 ms for it.
    """
    time.sleep(0)


@contextmanager
def short_transaction() -> Iterator[None]:
    """One of many transactions in a row, each of which should take only some milliseconds."""
    with give_way(), transaction.atomic():
        yield
