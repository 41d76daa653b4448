"""Notifications that something has changed, within this process and between processes.

A notification carries no data. A listener reads the database when it gets one, and also polls it
every few seconds, so a lost notification only causes a delay.
"""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum, auto

from django.db import transaction


class Topic(StrEnum):
    GAME = auto()
    """The game whose id is the key has new events."""
    DAILY = auto()
    """An attempt at a daily started, moved or ended."""
    COMPETITION = auto()
    """The competition whose id is the key, or its standings, have changed, other than by a move."""
    CLUB = auto()
    """The members or the settings of the club whose id is the key have changed."""
    FOLLOWS = auto()
    """The player whose id is the key has begun or ceased to follow someone."""
    ENDED = auto()
    """A game has ended."""
    RANKED = auto()
    """The new result of the game whose id is the key has reached the leaderboards."""
    LEADERBOARDS = auto()
    """A leaderboard has changed, or a ruling was made."""
    INBOX = auto()
    """The inbox of the player whose id is the key has changed. With no key, many have."""
    JOBS = auto()
    """A job of the kind that is the key may be due."""
    RULING = auto()
    """A ruling was made or reversed."""


Notification = tuple[Topic, str]


class Mailbox:
    """Holds notifications until they are collected. Duplicates are merged."""

    def __init__(self) -> None:
        self._notifications: set[Notification] = set()
        self._filled = asyncio.Event()

    def put(self, notification: Notification) -> None:
        self._notifications.add(notification)
        self._filled.set()

    async def collect(self, within: float | None = None) -> set[Notification]:
        """Wait for notifications. Returns an empty set if none arrives in `within` seconds."""
        with suppress(TimeoutError):
            async with asyncio.timeout(within):
                await self._filled.wait()
        self._filled.clear()
        notifications, self._notifications = self._notifications, set()
        return notifications


class Hub:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._mailboxes: dict[Mailbox, tuple[Topic, ...]] = {}
        self._waiting_threads: dict[threading.Event, Notification] = {}
        self.outbox: Mailbox | None = None
        """Notifications for the other processes. It is set only while the Redis relay runs."""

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

    @contextmanager
    def expect(self, topic: Topic, key: str) -> Iterator[threading.Event]:
        """For a thread: the event is set by this notification, or at once if none can come."""
        notified = threading.Event()
        if self._loop is None:
            notified.set()
        self._waiting_threads[notified] = topic, key
        try:
            yield notified
        finally:
            del self._waiting_threads[notified]

    def publish(self, topic: Topic, key: str = "") -> None:
        """Notify every process. Thread-safe. Does nothing if this process has no listener."""
        if (loop := self._loop) is not None:
            loop.call_soon_threadsafe(self._publish_everywhere, topic, key)

    def publish_in_process(self, topic: Topic, key: str = "") -> None:
        """Like `publish`, but other processes are not told."""
        if (loop := self._loop) is not None:
            loop.call_soon_threadsafe(self.publish_here, topic, key)

    def publish_here(self, topic: Topic, key: str = "") -> None:
        for mailbox, topics in self._mailboxes.items():
            if topic in topics:
                mailbox.put((topic, key))
        for notified, expected in self._waiting_threads.copy().items():
            if expected == (topic, key):
                notified.set()

    def publish_on_commit(self, topic: Topic, key: str = "") -> None:
        """Wait for the transaction to commit, so that listeners can read the change."""
        transaction.on_commit(lambda: self.publish(topic, key))

    def publish_to_others(self, topic: Topic, key: str = "") -> None:
        if self.outbox is not None:
            self.outbox.put((topic, key))

    def _publish_everywhere(self, topic: Topic, key: str) -> None:
        self.publish_here(topic, key)
        self.publish_to_others(topic, key)


hub = Hub()
