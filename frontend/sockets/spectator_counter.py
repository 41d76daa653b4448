"""Telling a game's or a race's sockets how many are watching."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from frontend.sockets.connection import Connection, encode
from games.infra.db_threads import in_thread
from games.watching import spectator_counts

COUNT_EVERY_S = 1
_SENDS_PER_TURN = 10


class SpectatorCounter:
    def __init__(self) -> None:
        self._told: dict[Connection, tuple[str, int]] = {}
        self._spectators: set[Connection] = set()

    @contextmanager
    def attend(self, subject: str, connection: Connection, *, watches: bool) -> Iterator[None]:
        self._told[connection] = subject, 0
        if watches:
            self._spectators.add(connection)
        try:
            yield
        finally:
            del self._told[connection]
            self._spectators.discard(connection)

    async def run(self) -> None:
        reported: Counter[str] = Counter()
        reported_at = 0.0
        while True:
            await asyncio.sleep(COUNT_EVERY_S)
            here = Counter(self._told[connection][0] for connection in self._spectators)
            if here != reported or (
                here and time.monotonic() > reported_at + spectator_counts.RENEW_EVERY_S
            ):
                await in_thread(spectator_counts.report, here)
                reported, reported_at = here, time.monotonic()
            if self._told:
                await self._tell(await in_thread(spectator_counts.totals))

    async def _tell(self, totals: dict[str, int]) -> None:
        behind = [
            (connection, subject)
            for connection, (subject, told) in self._told.items()
            if totals.get(subject, 0) != told
        ]
        for sent, (connection, subject) in enumerate(behind, 1):
            if connection in self._told:
                self._told[connection] = subject, (watching := totals.get(subject, 0))
                await connection.send(encode({"type": "audience", "watching": watching}))
            if sent % _SENDS_PER_TURN == 0:
                await asyncio.sleep(0)
