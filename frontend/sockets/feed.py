"""A frame that is the same for every listener, read once and sent again when it changes."""

import asyncio
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from frontend.sockets.connection import Connection, encode
from games.infra.db_threads import in_thread
from games.infra.pubsub import Topic, hub
from games.refusal import Malformed

POLL_EVERY_S = 5
PAUSE_BETWEEN_FRAMES_S = 0.3
_SENDS_PER_TURN = 10


class FeedFrame(NamedTuple):
    frame: dict[str, Any]
    version: object
    """Equal for two readings between which nothing has happened but time passing."""
    good_for_s: float = POLL_EVERY_S


class Feed:
    """`key` is that of the notices that it heeds."""

    def __init__(self, read: Callable[[], FeedFrame], *topics: Topic, key: str = "") -> None:
        self._read = read
        self._notices = {(topic, key) for topic in topics}
        self._seen: dict[Connection, object] = {}
        self._lock = asyncio.Lock()
        self._latest = FeedFrame({}, None)
        self._read_at = float("-inf")

    async def serve(self, connection: Connection) -> None:
        try:
            await self._greet(connection)
            async for frame, refusal in connection.frames():
                if refusal is None and frame.get("type") == "sync":
                    await self._greet(connection)
                else:
                    await connection.refuse(refusal or Malformed("This socket takes only sync"))
        finally:
            self._seen.pop(connection, None)

    async def run(self) -> None:
        due_at = 0.0
        with hub.listen(*{topic for topic, _ in self._notices}) as mailbox:
            while True:
                noticed = await mailbox.collect(within=due_at - time.monotonic()) & self._notices
                if not noticed and time.monotonic() < due_at:
                    continue
                pause_s = PAUSE_BETWEEN_FRAMES_S
                # A held lock is a first listener, whose reading may be older than the notice.
                if self._seen or self._lock.locked():
                    await self._broadcast(even_if_unchanged=bool(noticed))
                    due_at = self._read_at + self._latest.good_for_s
                    pause_s = min(pause_s, self._latest.good_for_s)
                await asyncio.sleep(pause_s)

    async def deliver(self, connection: Connection, reading: FeedFrame, text: str) -> None:
        self._seen[connection] = reading.version
        await connection.send(text)

    async def _greet(self, connection: Connection) -> None:
        reading = await self._fresh_reading()
        await self.deliver(connection, reading, encode(reading.frame))

    async def _broadcast(self, *, even_if_unchanged: bool) -> None:
        reading = await self._fresh_reading()
        text = encode(reading.frame)
        for sent, (connection, version) in enumerate(list(self._seen.items()), 1):
            # One that has synced meanwhile has something newer.
            current = connection in self._seen and self._seen[connection] is version
            if current and (even_if_unchanged or version != reading.version):
                await self.deliver(connection, reading, text)
            if sent % _SENDS_PER_TURN == 0:
                await asyncio.sleep(0)

    async def _fresh_reading(self) -> FeedFrame:
        """One that began after this call. All who queue behind one query share the next."""
        asked_at = time.monotonic()
        async with self._lock:
            if self._read_at <= asked_at:
                began_at = time.monotonic()
                self._latest = await in_thread(self._read)
                self._read_at = began_at
            return self._latest
