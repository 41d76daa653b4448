"""Group commit: whatever was queued during one transaction goes into the next."""

import asyncio
import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from games.infra.db_threads import OUTAGES, unavailable
from games.store.appending import Append, Conflict, store
from games.store.health import watch_write

logger = logging.getLogger(__name__)

# A transaction costs as much as several moves, so under load the writer waits for more.
_BATCH_DELAY_S = 0.003


class Writer:
    """A process has one, with a thread and a database connection of its own."""

    def __init__(self) -> None:
        self._queue: list[tuple[Append, asyncio.Future[None]]] = []
        self._has_work = asyncio.Event()
        self.stored = 0

    @property
    def waiting(self) -> int:
        return len(self._queue)

    async def write(self, append: Append) -> None:
        """Returns once the events are committed. Raises `Conflict`, or `unavailable`."""
        committed: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._queue.append((append, committed))
        self._has_work.set()
        await committed

    async def run(self) -> None:
        thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="writer")
        try:
            while True:
                await self._has_work.wait()
                self._has_work.clear()
                batch, self._queue = self._queue, []
                appends = [append for append, _ in batch]
                failures = await asyncio.wrap_future(thread.submit(_commit, appends))
                for (append, committed), failure in zip(batch, failures, strict=True):
                    self.stored += 0 if failure else len(append.steps)
                    _report(committed, failure)
                if len(batch) > 1:
                    await asyncio.sleep(_BATCH_DELAY_S)
        finally:
            thread.submit(_disconnect)
            thread.shutdown(wait=False)


def _report(committed: asyncio.Future[None], failure: Exception | None) -> None:
    if committed.cancelled():
        return
    if failure is None:
        committed.set_result(None)
    else:
        committed.set_exception(failure)


def _commit(appends: Sequence[Append]) -> list[Exception | None]:
    """For each append, why it was not stored, or `None`."""
    try:
        with watch_write():
            _store_reconnecting(appends)
    except OUTAGES as error:
        logger.error("Could not store moves: %s", error)
        return [unavailable() for _ in appends]
    except Exception as error:
        if len(appends) > 1:
            # One game's error has rolled back all of them, so give each its own transaction.
            return [failure for append in appends for failure in _commit([append])]
        if isinstance(error, Conflict):
            return [error]
        logger.exception("Could not append to game %s", appends[0].game.id)
        return [unavailable()]
    return [None] * len(appends)


def _store_reconnecting(appends: Sequence[Append]) -> None:
    try:
        store(*appends)
    except OUTAGES:
        # The database may have restarted. If the first try did commit, the second one is a
        # conflict, and the caller finds its own events in the log.
        _disconnect()
        store(*appends)


def _disconnect() -> None:
    connection.close()
