"""Notices that something has changed, within this process and between processes.

A notice carries no data. Whoever hears one reads the database, and also looks there every few
seconds unasked, so a lost notice is only a delay.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum


class Topic(StrEnum):
    GAME = "game"
    """The game whose id is the key has new events."""
    DAILY = "daily"
    """An attempt at a daily started, moved or ended."""
    RACE = "race"
    """The race whose id is the key has changed, other than by a move."""
    ENDED = "ended"
    """A game waits to be settled."""
    RANKING_PENDING = "unposted"
    """A player's results have changed, and the boards have yet to follow."""
    LEADERBOARDS = "boards"
    """A board has changed, or a ruling was made."""


Notice = tuple[Topic, str]


class Mailbox:
    """Gathers notices until they are collected. Repeats fold into one."""

    def __init__(self) -> None:
        self._notices: set[Notice] = set()
        self._filled = asyncio.Event()

    def put(self, notice: Notice) -> None:
        self._notices.add(notice)
        self._filled.set()

    async def collect(self, within: float | None = None) -> set[Notice]:
        """Wait for notices. If none comes `within` so many seconds, the set is empty."""
        with suppress(TimeoutError):
            async with asyncio.timeout(within):
                await self._filled.wait()
        self._filled.clear()
        notices, self._notices = self._notices, set()
        return notices


class Hub:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._mailboxes: dict[Mailbox, tuple[Topic, ...]] = {}
        self.outbox: Mailbox | None = None
        """Notices for the other processes, while a relay carries them."""

    @contextmanager
    def listen(self, *topics: Topic) -> Iterator[Mailbox]:
        self._loop = asyncio.get_running_loop()
        mailbox = Mailbox()
        self._mailboxes[mailbox] = topics
        try:
            yield mailbox
        finally:
            del self._mailboxes[mailbox]
            if not self._mailboxes:
                self._loop = None

    def publish(self, topic: Topic, key: str = "") -> None:
        """Tell every process. Safe from any thread; with no server in this process, a no-op."""
        if (loop := self._loop) is not None:
            loop.call_soon_threadsafe(self._spread, topic, key)

    def publish_here(self, topic: Topic, key: str = "") -> None:
        for mailbox, topics in self._mailboxes.items():
            if topic in topics:
                mailbox.put((topic, key))

    def publish_to_others(self, topic: Topic, key: str = "") -> None:
        if self.outbox is not None:
            self.outbox.put((topic, key))

    def _spread(self, topic: Topic, key: str) -> None:
        self.publish_here(topic, key)
        self.publish_to_others(topic, key)


hub = Hub()
