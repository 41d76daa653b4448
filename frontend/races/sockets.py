"""A race's sockets: the room's, and one that becomes the socket of a racer's game."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from django.http import QueryDict

from frontend.races.feed import Listener, RaceFeed
from frontend.sockets.connection import Connection
from frontend.sockets.routing import SocketRoute
from frontend.table.sockets import GameSockets
from games.competitions.access import can_see
from games.infra.db_threads import in_thread
from games.players.models import Player
from games.races.access import find_race
from games.races.models import Race, Racer
from games.races.state import Phase
from games.refusal import Refusal, gettext_noop


class RaceSockets:
    """Keeps a feed for each race that has sockets in this process."""

    def __init__(self, games: GameSockets) -> None:
        self._games = games
        self._feeds: dict[str, RaceFeed] = {}

    async def serve_room(self, connection: Connection, race_id: str) -> None:
        viewer, counter = connection.viewer, self._games.spectator_counter
        race, is_racer = await self._find(race_id, viewer)
        wants_changes = "changes" in QueryDict(connection.scope.get("query_string"))
        # Being present can spend a daily attempt, so a read-only token does not count.
        player_id = viewer.id if viewer and not viewer.read_only else None
        listener = Listener(viewer.id if viewer else None, player_id, wants_changes)
        async with self._listening(race, connection, listener) as feed:
            with counter.track(race_id, connection, is_spectator=not is_racer):
                await feed.serve(connection)

    async def serve_own_game(self, connection: Connection, race_id: str) -> None:
        """A racer opens this during the countdown, so that no handshake is on their clock."""
        viewer = connection.viewer
        race, is_racer = await self._find(race_id, viewer)
        if not (is_racer and viewer):
            raise _not_in_race()
        viewer.require_write_access()
        deal: asyncio.Future[Racer | None] = asyncio.get_running_loop().create_future()
        listener = Listener(viewer.id, viewer.id, awaited_deal=deal)
        async with self._listening(race, connection, listener) as feed:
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

    async def _find(self, race_id: str, viewer: Player | None) -> tuple[Race, bool]:
        """The race, and whether the viewer is in it. Raises `not_found`."""
        state = feed.state if (feed := self._feeds.get(race_id)) else None
        # After the deal the racers are fixed, so the feed's latest read saves two queries.
        if (
            state
            and state.race.dealt
            and state.race.club_id is None
            and can_see(state.race, viewer)
        ):
            return state.race, state.racer_for(viewer) is not None
        race = await in_thread(find_race, race_id, viewer)
        return race, bool(viewer and await in_thread(race.racers.filter(player=viewer).exists))

    @asynccontextmanager
    async def _listening(
        self, race: Race, connection: Connection, listener: Listener
    ) -> AsyncIterator[RaceFeed]:
        feed = self._feeds.get(race.id) or RaceFeed(race, self._games.games)
        self._feeds[race.id] = feed
        feed.listeners[connection] = listener
        try:
            yield feed
        finally:
            del feed.listeners[connection]
            if not feed.listeners:
                for task in self._feeds.pop(race.id).tasks:
                    task.cancel()
        if listener.player_id and not listener.awaited_deal:
            feed.departed.add(listener.player_id)
        # While the race runs, only a rematch depends on who is here, so the next read records it.
        if not (feed.listeners and feed.state and feed.state.phase is Phase.RUNNING):
            await feed.record_departures()


def _not_in_race() -> Refusal:
    return Refusal("not_in_race", gettext_noop("You are not in this race"))


def routes(games: GameSockets) -> list[SocketRoute]:
    races = RaceSockets(games)
    return [
        SocketRoute("races/<race_id>", races.serve_room),
        SocketRoute("races/<race_id>/game", races.serve_own_game),
    ]
