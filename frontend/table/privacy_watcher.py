"""Closing a spectator's socket once the game is hidden from them, as when they leave its club."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from frontend.sockets.connection import Connection
from games.access import VisibleGame, no_longer_visible
from games.infra.db_threads import in_thread
from games.infra.pubsub import Topic, hub
from games.store.reading import no_such_game

POLL_EVERY_S = 5
_PAUSE_S = 0.2


class PrivacyWatcher:
    def __init__(self) -> None:
        self._watching: dict[Connection, VisibleGame] = {}

    @contextmanager
    def watch(self, visible: VisibleGame, connection: Connection) -> Iterator[None]:
        if visible.depends_on_competition:
            self._watching[connection] = visible
        try:
            yield
        finally:
            self._watching.pop(connection, None)

    async def run(self) -> None:
        with hub.listen(Topic.CLUB, Topic.RULING) as mailbox:
            while True:
                await mailbox.collect(within=POLL_EVERY_S)
                if watching := self._watching.copy():
                    hidden = await in_thread(no_longer_visible, list(watching.values()))
                    for connection, visible in watching.items():
                        if visible in hidden and connection in self._watching:
                            del self._watching[connection]
                            await connection.close_with(no_such_game())
                await asyncio.sleep(_PAUSE_S)
