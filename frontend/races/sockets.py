"""A race's sockets: the room's, and one that becomes the socket of a racer's game."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from django.http import QueryDict

from frontend.races.feed import Listener, RaceFeed
from frontend.sockets.connection import Connection
from frontend.sockets.routing import SocketRoute
from frontend.table.sockets import GameSockets
from games.infra.db_threads import in_thread
from games.players.models import Player
from games.races.finding import find_visible_race
from games.races.models import Racer
from games.races.state import Phase
from games.refusal import Refusal, gettext_noop


class RaceSockets:
    """Keeps a feed for each race that has sockets in this process."""

    def __init__(self, games: GameSockets) -> None:
        self._games = games
        self._feeds: dict[str, RaceFeed] = {}

    async def serve_room(self, connection: Connection, race_id: str) -> None:
        viewer, counter = connection.viewer, self._games.spectator_counter
        is_spectator = not await self._is_racer(race_id, viewer)
        wants_changes = "changes" in QueryDict(connection.scope.get("query_string"))
        # Being present can spend a daily attempt, so a read-only token does not count.
        player_id = viewer.id if viewer and not viewer.read_only else None
        listener = Listener(viewer.id if viewer else None, player_id, wants_changes)
        async with self._listening(race_id, connection, listener) as feed:
            with counter.track(race_id, connection, is_spectator=is_spectator):
                await feed.serve(connection)

    async def serve_own_game(self, connection: Connection, race_id: str) -> None:
        """A racer opens this during the countdown, so that no handshake is on their clock."""
        viewer = connection.viewer
        if not (await self._is_racer(race_id, viewer) and viewer):
            raise _not_in_race()
        viewer.require_write_access()
        deal: asyncio.Future[Racer | None] = asyncio.get_running_loop().create_future()
        listener = Listener(viewer.id, viewer.id, awaited_deal=deal)
        async with self._listening(race_id, connection, listener) as feed:
            waiting = asyncio.create_task(feed.serve(connection))
            deal.add_done_callback(lambda _: waiting.cancel())
            try:
                await asyncio.wait([waiting])
            finally:
                waiting.cancel()
        if not waiting.cancelled():
            # The client has left, or the race could not be read.
            waiting.result()
            return
        if (racer := deal.result()) is None or racer.game_id is None:
            raise _not_in_race()
        await self._games.serve(connection, racer.game_id)

    async def _is_racer(self, race_id: str, viewer: Player | None) -> bool:
        """Raises `not_found`. After the deal the racers are fixed, and a feed knows them."""
        state = feed.state if (feed := self._feeds.get(race_id)) else None
        if state and state.race.dealt and state.race.club_id is None:
            return state.racer_for(viewer) is not None
        return await in_thread(_has_joined, race_id, viewer)

    @asynccontextmanager
    async def _listening(
        self, race_id: str, connection: Connection, listener: Listener
    ) -> AsyncIterator[RaceFeed]:
        feed = self._feeds.get(race_id) or RaceFeed(race_id, self._games.games)
        self._feeds[race_id] = feed
        feed.listeners[connection] = listener
        try:
            yield feed
        finally:
            del feed.listeners[connection]
            if not feed.listeners:
                for task in self._feeds.pop(race_id).tasks:
                    task.cancel()
        if listener.player_id and not listener.awaited_deal:
            feed.departed.add(listener.player_id)
        # While the race runs, only a rematch depends on who is here, so the next read records it.
        if not (feed.listeners and feed.state and feed.state.phase is Phase.RUNNING):
            await feed.record_departures()


def _has_joined(race_id: str, viewer: Player | None) -> bool:
    race = find_visible_race(race_id, viewer)
    return viewer is not None and race.racers.filter(player=viewer).exists()


def _not_in_race() -> Refusal:
    return Refusal("not_in_race", gettext_noop("You are not in this race"))


def routes(games: GameSockets) -> list[SocketRoute]:
    races = RaceSockets(games)
    return [
        SocketRoute("races/<race_id>", races.serve_room),
        SocketRoute("races/<race_id>/game", races.serve_own_game),
    ]
