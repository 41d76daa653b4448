"""A league's socket. It says only that the league has changed, and its page then asks again."""

import asyncio

from frontend.sockets.connection import Connection
from frontend.sockets.feed import Feed, FeedFrame
from frontend.sockets.routing import SocketRoute
from frontend.table.sockets import GameSockets
from games.competitions.access import hidden_from
from games.infra.background import keep_running
from games.infra.db_threads import in_thread
from games.infra.pubsub import Topic
from games.leagues.access import find_league, reloaded
from games.leagues.models import League
from leaderboards.leagues.reading import version_of

# Each viewer answers a frame with a request, so a crowd gets fewer frames.
_PAUSE_PER_VIEWER_S = 0.025


class LeagueFeed(Feed):
    def __init__(self, league: League) -> None:
        super().__init__(self._read_version, Topic.COMPETITION, key=league.id)
        self._league = league
        self.viewers: dict[Connection, str | None] = {}
        self.task = asyncio.create_task(keep_running(self.run))

    async def deliver(self, connection: Connection, latest: FeedFrame, text: str) -> None:
        assert isinstance(latest.version, tuple)
        if self.viewers[connection] in latest.version[1]:
            await connection.close_with(League.not_found())
        else:
            await super().deliver(connection, latest, text)

    def _read_version(self) -> FeedFrame:
        viewer_ids, league = set(self.viewers.copy().values()), reloaded(self._league)
        version = version_of(league)
        return FeedFrame(
            {"type": "boards_changed", "rulings": 0, "version": version},
            (version, hidden_from(league, viewer_ids)),
            pause_s=0.5 + _PAUSE_PER_VIEWER_S * len(viewer_ids),
        )


class LeagueFeeds:
    """A feed for each league that has sockets in this process."""

    def __init__(self) -> None:
        self._feeds: dict[str, LeagueFeed] = {}

    async def serve(self, connection: Connection, league_id: str) -> None:
        viewer = connection.viewer
        league = await in_thread(find_league, league_id, viewer)
        feed = self._feeds[league_id] = self._feeds.get(league_id) or LeagueFeed(league)
        feed.viewers[connection] = viewer.id if viewer else None
        try:
            await feed.serve(connection)
        finally:
            del feed.viewers[connection]
            if not feed.viewers:
                self._feeds.pop(league_id).task.cancel()


def routes(games: GameSockets) -> list[SocketRoute]:
    return [SocketRoute("leagues/<league_id>", LeagueFeeds().serve)]
