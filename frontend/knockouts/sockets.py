"""A knockout's socket, which tells its open pages when to fetch the bracket again."""

import asyncio

from frontend.sockets.connection import Connection
from frontend.sockets.feed import Feed, FeedFrame
from frontend.sockets.routing import SocketRoute
from frontend.table.sockets import GameSockets
from games.competitions.access import hidden_from
from games.infra.background import keep_running
from games.infra.db_threads import in_thread
from games.infra.pubsub import Topic
from games.knockouts.access import find_knockout, reloaded
from games.knockouts.models import Knockout
from leaderboards.knockouts.reading import version_of
from leaderboards.moderation.effects import moderators_rulings


class KnockoutFeed(Feed):
    def __init__(self, knockout: Knockout) -> None:
        super().__init__(self._read_version, Topic.COMPETITION, key=knockout.id)
        self._knockout = knockout
        self.viewers: dict[Connection, str | None] = {}
        self._shut_out: set[str | None] = set()
        self.task = asyncio.create_task(keep_running(self.run))

    async def deliver(self, connection: Connection, latest: FeedFrame, text: str) -> None:
        if self.viewers.get(connection, "") in self._shut_out:
            await connection.close_with(Knockout.not_found())
        else:
            await super().deliver(connection, latest, text)

    def _read_version(self) -> FeedFrame:
        knockout = reloaded(self._knockout)
        self._shut_out = hidden_from(knockout, set(self.viewers.copy().values()))
        rulings = moderators_rulings().count()
        frame = {"type": "boards_changed", "rulings": rulings, "version": version_of(knockout)}
        return FeedFrame(frame, (frame, self._shut_out))


def routes(games: GameSockets) -> list[SocketRoute]:
    feeds: dict[str, KnockoutFeed] = {}

    async def serve(connection: Connection, knockout_id: str) -> None:
        knockout = await in_thread(find_knockout, knockout_id, viewer := connection.viewer)
        feed = feeds[knockout_id] = feeds.get(knockout_id) or KnockoutFeed(knockout)
        feed.viewers[connection] = viewer.id if viewer else None
        try:
            await feed.serve(connection)
        finally:
            del feed.viewers[connection]
            if not feed.viewers:
                feeds.pop(knockout_id).task.cancel()

    return [SocketRoute("knockouts/<knockout_id>", serve)]
