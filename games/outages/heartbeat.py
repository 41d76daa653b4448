"""A server process's heartbeat, and what the rest of the process can ask of it."""

import asyncio
import math
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from threading import Event, Thread

from django.db import connection
from django.utils import timezone

from games.infra.background import log_failure
from games.infra.db_threads import OUTAGES, unavailable
from games.outages.recording import (
    SHORTEST_OUTAGE,
    Record,
    note_back_up,
    note_still_up,
    read_record,
)
from games.store.health import is_writable

BEAT_EVERY_S = 1
# A process that does not get to begin a heartbeat for this long was frozen.
_LONGEST_PAUSE_S = 4
# A move waits this long for SQLite's lock before it fails. It is timed when it arrives, so a
# shorter wait costs its player nothing.
_LONGEST_WAIT_S = 10
_POLL_EVERY_S = 0.05

_NOTHING_KNOWN = Record(confirmed_until=datetime(2000, 1, 1, tzinfo=UTC), outages=[])

_record: Record | None = None
"""None in a process that has no heartbeat."""
_learned_s = 0.0


def confirmed_now() -> datetime:
    """The time by which to end, unseal or announce anything. It is normally up to 1 s behind.

    It stands still in an outage, until that is recorded and the deadlines in it are put off.
    """
    now = timezone.now()
    return min(now, _record.confirmed_until) if _record else now


def outage_is_unrecorded() -> bool:
    """Whether the site may be in an outage, or just out of one that has moved no deadline yet."""
    return _record is not None and (_record.is_down or _age_of_record_s() > _LONGEST_PAUSE_S)


def outage_has_covered(instant: datetime) -> bool:
    """Whether it is in the latest outage that this process has stored or read."""
    return bool(_record and _record.outages and _record.outages[0].covers(instant))


async def fresh_record() -> Record:
    """A record with every outage up to now. It may wait for a heartbeat. Raises `unavailable`."""
    give_up_at = time.monotonic() + _LONGEST_WAIT_S
    while _record and _age_of_record_s() > SHORTEST_OUTAGE.total_seconds():
        if time.monotonic() > give_up_at:
            raise unavailable()
        await asyncio.sleep(_POLL_EVERY_S)
    return _record or _NOTHING_KNOWN


@contextmanager
def heeding_outage() -> Iterator[None]:
    """For a command that has no heartbeat: if the site is down, time stands still for it too."""
    record = read_record().with_ongoing_outage()
    _learn(record if record.is_down else None)
    try:
        yield
    finally:
        _learn(None)


def _learn(record: Record | None) -> None:
    global _record, _learned_s
    _record, _learned_s = record, _elapsed_s()


def _age_of_record_s() -> float:
    return _elapsed_s() - _learned_s


class Pulse:
    """Beats in a thread and on a connection of its own, so that no other work can hold it up."""

    def __init__(self) -> None:
        self._last_beat_s: float | None = None
        self._stopped = Event()
        self._thread = Thread(target=self._run, name="heartbeat", daemon=True)
        self._has_tried = Event()

    async def start(self) -> None:
        """Returns after the first heartbeat, which records the outage that this start ends."""
        global _record, _learned_s
        _record, _learned_s = _NOTHING_KNOWN, -math.inf
        self._thread.start()
        await asyncio.to_thread(self._has_tried.wait)

    def stop(self) -> None:
        """Call this as soon as the process takes no more moves, since an outage may begin then."""
        self._stopped.set()

    async def close(self) -> None:
        self.stop()
        if self._thread.is_alive():
            await asyncio.to_thread(self._thread.join, BEAT_EVERY_S)
        _learn(None)

    def beat(self) -> None:
        previous_s, self._last_beat_s = self._last_beat_s, None
        began_at, began_s = timezone.now(), _elapsed_s()
        if not is_writable():
            _learn(read_record().with_ongoing_outage())
            return
        was_frozen = previous_s is None or began_s - previous_s > _LONGEST_PAUSE_S
        if _record is None or was_frozen or _elapsed_s() - began_s > _LONGEST_WAIT_S:
            try:
                note_back_up()
            except OUTAGES:
                _learn(read_record().with_ongoing_outage())
                raise
            _learn(read_record())
        else:
            note_still_up()
            # Another process may have found an outage while this one waited for the database.
            has_waited = _age_of_record_s() > SHORTEST_OUTAGE.total_seconds()
            outages = read_record().outages if has_waited else _record.outages
            # Moves that came during a wait are not stored yet, so their games must not expire.
            _learn(Record(confirmed_until=began_at, outages=outages))
        self._last_beat_s = _elapsed_s()

    def _run(self) -> None:
        while not self._stopped.is_set():
            with log_failure("The heartbeat"):
                try:
                    self.beat()
                except OUTAGES as error:
                    connection.close()
                    raise unavailable() from error
            self._has_tried.set()
            self._stopped.wait(BEAT_EVERY_S)
        self._has_tried.set()
        connection.close()


def _elapsed_s() -> float:
    """A clock that nobody can set. Unlike `time.monotonic`, it runs while the machine sleeps."""
    if sys.platform == "win32":
        return time.monotonic()
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    return time.clock_gettime(time.CLOCK_MONOTONIC)
