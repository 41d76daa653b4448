"""The socket that keeps the count in a page's header up to date."""

import asyncio
import time
from collections.abc import Collection

from frontend.sockets.connection import Connection, encode
from frontend.sockets.routing import SocketRoute
from frontend.table.sockets import GameSockets
from games.inbox.reading import unread_counts
from games.infra.db_threads import in_thread
from games.infra.fan_out import fan_out
from games.infra.pubsub import Topic, hub
from games.refusal import Malformed, Refusal, gettext_noop

POLL_EVERY_S = 15
_PAUSE_S = 0.3
_PLAYERS_PER_QUERY = 500


class UnreadCounts:
    def __init__(self) -> None:
        self._sent: dict[Connection, int | None] = {}
        self._connections: dict[str, set[Connection]] = {}

    async def serve(self, connection: Connection) -> None:
        if connection.viewer is None:
            raise Refusal("unauthorized", gettext_noop("You have been signed out"))
        player_id = connection.viewer.id
        self._sent[connection] = None
        self._connections.setdefault(player_id, set()).add(connection)
        try:
            await self._update([player_id])
            async for _frame, refusal in connection.frames():
                await connection.refuse(refusal or Malformed("This socket takes no frames"))
        finally:
            del self._sent[connection]
            self._connections[player_id].remove(connection)
            if not self._connections[player_id]:
                del self._connections[player_id]

    async def run(self) -> None:
        due_at = time.monotonic() + POLL_EVERY_S
        with hub.listen(Topic.INBOX) as mailbox:
            while True:
                changed = {key for _, key in await mailbox.collect(due_at - time.monotonic())}
                if "" in changed or time.monotonic() >= due_at:
                    changed, due_at = set(self._connections), time.monotonic() + POLL_EVERY_S
                listening = list(changed & self._connections.keys())
                for start in range(0, len(listening), _PLAYERS_PER_QUERY):
                    await self._update(listening[start : start + _PLAYERS_PER_QUERY])
                await asyncio.sleep(_PAUSE_S)

    async def _update(self, player_ids: Collection[str]) -> None:
        counts = await in_thread(unread_counts, player_ids)
        await fan_out(
            self._send(connection, count)
            for player_id, count in counts.items()
            for connection in list(self._connections.get(player_id, ()))
        )

    async def _send(self, connection: Connection, count: int) -> None:
        if self._sent.get(connection, count) != count:
            self._sent[connection] = count
            await connection.send(encode({"type": "inbox", "unread": count}))


def routes(games: GameSockets) -> list[SocketRoute]:
    counts = UnreadCounts()
    return [SocketRoute("inbox", counts.serve, [counts.run])]
