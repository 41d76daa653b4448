"""Database work for the event loop, which must never wait for a query."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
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

# Channels' default is one thread for everything, where one slow query stalls every socket.
_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="database")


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
    call = partial(work, *args, **kwargs)
    return await asyncio.get_running_loop().run_in_executor(_threads, _with_connection, call)


def _with_connection(call: Callable[[], T]) -> T:
    try:
        return call()
    except OUTAGES as error:
        connection.close()
        raise unavailable() from error
    finally:
        close_old_connections()
