"""Sending the number of spectators to the sockets of a game or race."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager

from frontend.sockets.connection import Connection, encode
from games.infra.db_threads import in_thread
from games.infra.fan_out import fan_out
from games.watching import spectator_counts

COUNT_EVERY_S = 1


class SpectatorCounter:
    def __init__(self) -> None:
        self._last_sent: dict[Connection, tuple[str, int]] = {}
        self._spectators: set[Connection] = set()

    @contextmanager
    def track(self, subject: str, connection: Connection, *, is_spectator: bool) -> Iterator[None]:
        self._last_sent[connection] = subject, 0
        if is_spectator:
            self._spectators.add(connection)
        try:
            yield
        finally:
            del self._last_sent[connection]
            self._spectators.discard(connection)

    async def run(self) -> None:
        reported: Counter[str] = Counter()
        reported_at = 0.0
        while True:
            await asyncio.sleep(COUNT_EVERY_S)
            here = Counter(self._last_sent[connection][0] for connection in self._spectators)
            if here != reported or (
                here and time.monotonic() > reported_at + spectator_counts.RENEW_EVERY_S
            ):
                await in_thread(spectator_counts.report, here)
                reported, reported_at = here, time.monotonic()
            if self._last_sent:
                await fan_out(self._sends(await in_thread(spectator_counts.totals)))

    def _sends(self, totals: dict[str, int]) -> Iterator[Awaitable[None]]:
        behind = [
            (connection, subject)
            for connection, (subject, last_sent) in self._last_sent.items()
            if totals.get(subject, 0) != last_sent
        ]
        for connection, subject in behind:
            if connection in self._last_sent:
                self._last_sent[connection] = subject, (watching := totals.get(subject, 0))
                yield connection.send(encode({"type": "audience", "watching": watching}))
