"""Database work for the event loop, which must never wait for a query."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import (
    InterfaceError,
    InternalError,
    OperationalError,
    close_old_connections,
    connection,
)

from games.refusal import Refusal, gettext_noop

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

OUTAGES = (InterfaceError, InternalError, OperationalError)
"""What a database raises when it is down, locked, full or read-only."""


class Threads:
    """A pool of threads for one purpose, so that work of another purpose never waits for it."""

    def __init__(self, name: str, count: int) -> None:
        self._pool = ThreadPoolExecutor(max_workers=count, thread_name_prefix=name)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Raises an `unavailable` refusal if the database fails."""
        call = partial(work, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(self._pool, _with_connection, call)


# Channels' default is one thread for everything, where one slow query stalls every socket.
_SOCKETS = Threads("database", 4)

threads_in_use = ContextVar("threads_in_use", default=_SOCKETS)
"""The pool that `in_thread` uses in the current task, and in the tasks that it starts."""


def unavailable() -> Refusal:
    return Refusal(
        "unavailable", gettext_noop("The server cannot use its database — try again in a moment")
    )


@contextmanager
def log_and_continue(task: str) -> Iterator[None]:
    """Keep one item's failure from blocking the rest of a loop. A database outage is re-raised."""
    try:
        yield
    except OUTAGES:
        raise
    except Exception:
        logger.exception("Could not %s", task)


async def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Raises an `unavailable` refusal if the database fails."""
    return await threads_in_use.get().run(work, *args, **kwargs)


def _with_connection(call: Callable[[], T]) -> T:
    try:
        return call()
    except OUTAGES as error:
        connection.close()
        raise unavailable() from error
    finally:
        close_old_connections()
