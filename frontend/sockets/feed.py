"""A frame that is the same for every listener, read once and sent again when it changes."""

import asyncio
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from frontend.sockets.connection import Connection, encode
from games.infra.db_threads import in_thread
from games.infra.fan_out import fan_out
from games.infra.pubsub import Topic, hub
from games.refusal import Malformed

POLL_EVERY_S = 5
PAUSE_BETWEEN_FRAMES_S = 0.3


class FeedFrame(NamedTuple):
    frame: dict[str, Any]
    version: object
    """Equal for two frames that differ only because time has passed."""
    max_age_s: float = POLL_EVERY_S
    reusable_for_s: float = 0
    """For this long a new listener gets this frame, so that a crowd's arrival costs no reads."""
    pause_s: float = PAUSE_BETWEEN_FRAMES_S
    """The least time until the next frame."""


class Feed:
    """Reads its frame again on a notification with one of `topics` and `key`, and by polling."""

    def __init__(self, read: Callable[[], FeedFrame], *topics: Topic, key: str = "") -> None:
        self._read = read
        self._wake_on = {(topic, key) for topic in topics}
        if key:
            # A ruling may have renamed or closed the thing with that id, or its club.
            self._wake_on.add((Topic.RULING, ""))
        self._seen: dict[Connection, object] = {}
        self._lock = asyncio.Lock()
        self._latest, self._text = FeedFrame({}, None), ""
        self._read_at = float("-inf")

    async def serve(self, connection: Connection) -> None:
        try:
            await self.send_current(connection, max_age_s=self._latest.reusable_for_s)
            async for frame, refusal in connection.frames():
                if refusal is None and frame.get("type") == "sync":
                    await self.send_current(connection)
                else:
                    await connection.refuse(refusal or Malformed("This socket takes only sync"))
        finally:
            self._seen.pop(connection, None)

    async def run(self) -> None:
        due_at = 0.0
        with hub.listen(*{topic for topic, _ in self._wake_on}) as mailbox:
            while True:
                notified = await mailbox.collect(within=due_at - time.monotonic()) & self._wake_on
                if not notified and time.monotonic() < due_at:
                    continue
                pause_s = PAUSE_BETWEEN_FRAMES_S
                # If the lock is held, a first listener is connecting, and its frame may be older
                # than the notification.
                if self._seen or self._lock.locked():
                    await self._broadcast(even_if_unchanged=bool(notified))
                    due_at = self._read_at + self._latest.max_age_s
                    pause_s = min(self._latest.pause_s, self._latest.max_age_s)
                await asyncio.sleep(pause_s)

    async def deliver(self, connection: Connection, latest: FeedFrame, text: str) -> None:
        self._seen[connection] = latest.version
        await connection.send(text)

    async def send_current(self, connection: Connection, max_age_s: float = 0) -> None:
        await self.deliver(connection, *await self._read_fresh(max_age_s))

    async def _broadcast(self, *, even_if_unchanged: bool) -> None:
        latest, text = await self._read_fresh()
        await fan_out(
            self.deliver(connection, latest, text)
            for connection, version in list(self._seen.items())
            # Skip a listener that has left meanwhile, or has synced and so has a newer frame.
            if connection in self._seen
            and self._seen[connection] is version
            and (even_if_unchanged or version != latest.version)
        )

    async def _read_fresh(self, max_age_s: float = 0) -> tuple[FeedFrame, str]:
        """A frame, and its text, whose query began at most `max_age_s` before this call.

        Callers that wait together share a query.
        """
        oldest = time.monotonic() - max_age_s
        async with self._lock:
            if self._read_at <= oldest:
                began_at = time.monotonic()
                self._latest = await in_thread(self._read)
                self._text, self._read_at = encode(self._latest.frame), began_at
            return self._latest, self._text
