"""Feeds that each follow one competition, and last only while it has a viewer in this process."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from frontend.sockets.connection import Connection
from frontend.sockets.feed import PAUSE_BETWEEN_FRAMES_S, Feed, FeedFrame
from frontend.sockets.routing import SocketRoute
from games.competitions.access import hidden_from, reloaded
from games.competitions.models import Competition
from games.infra.background import keep_running
from games.infra.db_threads import in_thread
from games.infra.pubsub import Topic
from games.players.models import Player
from leaderboards.moderation.effects import moderators_rulings

# Each viewer of a `VersionFeed` answers a frame with a request, so a crowd gets fewer frames.
_PAUSE_PER_VIEWER_S = 0.025


class CompetitionFeed(Feed):
    def __init__(self, read: Callable[[], FeedFrame], competition: Competition) -> None:
        super().__init__(read, Topic.COMPETITION, key=competition.id)
        self.viewers: dict[Connection, str | None] = {}
        self.task = asyncio.create_task(keep_running(self.run))

    async def serve(self, connection: Connection) -> None:
        self.viewers[connection] = connection.viewer.id if connection.viewer else None
        try:
            await super().serve(connection)
        finally:
            del self.viewers[connection]


class VersionFeed(CompetitionFeed):
    """It says only that the competition has changed, and its open pages then ask again."""

    def __init__(self, version_of: Callable[[Any], object], competition: Competition) -> None:
        super().__init__(self._read_version, competition)
        self._competition, self._version_of = competition, version_of
        self._shut_out: set[str | None] = set()

    async def deliver(self, connection: Connection, latest: FeedFrame, text: str) -> None:
        if self.viewers.get(connection, "") in self._shut_out:
            await connection.close_with(self._competition.not_found())
        else:
            await super().deliver(connection, latest, text)

    def _read_version(self) -> FeedFrame:
        # A copy, because the event loop changes it while this thread reads.
        viewers, competition = self.viewers.copy(), reloaded(self._competition)
        self._shut_out = hidden_from(competition, set(viewers.values()))
        frame = {
            "type": "boards_changed",
            "rulings": moderators_rulings().count(),
            "version": self._version_of(competition),
        }
        pause_s = PAUSE_BETWEEN_FRAMES_S + _PAUSE_PER_VIEWER_S * len(viewers)
        return FeedFrame(frame, (frame, self._shut_out), pause_s=pause_s)


class CompetitionFeeds:
    def __init__(
        self,
        find: Callable[[str, Player | None], Competition],
        make: Callable[[Any], CompetitionFeed],
    ) -> None:
        self._find, self._make = find, make
        self._feeds: dict[str, CompetitionFeed] = {}

    def route(self, path: str, **options: bool) -> SocketRoute:
        """The path's one parameter is the competition's id. `options` go to the feed's `serve`."""
        return SocketRoute(path, partial(self._serve, options))

    async def _serve(self, options: dict[str, bool], connection: Connection, **ids: str) -> None:
        [competition_id] = ids.values()
        competition = await in_thread(self._find, competition_id, connection.viewer)
        feed = self._feeds[competition_id] = self._feeds.get(competition_id) or self._make(
            competition
        )
        try:
            await feed.serve(connection, **options)
        finally:
            if not feed.viewers:
                self._feeds.pop(competition_id).task.cancel()
