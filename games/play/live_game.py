"""A game that has sockets in this process: its state in memory, and its listeners."""

import asyncio
from collections.abc import Sequence
from functools import reduce

from games import log
from games.infra.db_threads import in_thread
from games.infra.pubsub import Topic, hub
from games.outages.heartbeat import fresh_record, outage_has_covered
from games.play.clock import SteadyClock
from games.play.lifecycle import publish_notifications
from games.play.spectators import Listener, SpectatorBroadcaster, Update
from games.store.appending import Append
from games.store.models import Game
from games.store.reading import History, read_events
from games.store.writer import Writer


class LiveGame:
    """Holds committed events only. Hold `lock` to commit, to catch up or to start listening."""

    def __init__(self, game: Game, history: History, writer: Writer) -> None:
        self.game = game
        self.events, self.state = history
        self._players_sockets: set[Listener] = set()
        self._spectators = SpectatorBroadcaster()
        self.clock = SteadyClock()
        self.lock = asyncio.Lock()
        self._writer = writer

    def listen(self, listener: Listener, *, plays: bool) -> None:
        """The listener receives every event after the current one."""
        if plays:
            self._players_sockets.add(listener)
        else:
            self._spectators.add(listener, self.state.seq)

    def stop_listening(self, listener: Listener) -> None:
        self._players_sockets.discard(listener)
        self._spectators.remove(listener)

    async def commit(self, steps: Sequence[log.GameState]) -> None:
        """Raises `Conflict` if another process has written first, or `unavailable`."""
        append = Append(self.game, steps)
        await self._writer.write(append)
        hub.publish_to_others(Topic.GAME, self.game.id)
        publish_notifications(append)
        await self._advance([step.event for step in steps], append.state)

    async def catch_up(self) -> bool:
        """Apply the events that other processes have stored. Returns whether there were any."""
        seq = self.state.seq
        await self._apply(await in_thread(read_events, self.game.id, after=seq))
        return self.state.seq > seq

    async def reload_deadline(self) -> bool:
        """Read the deadline again if it has passed or an outage covers it: it may have moved.

        Returns whether it is in an outage that goes on, and will move when that ends.
        """
        deadline = self.game.fixed_deadline
        if self.state.ended or deadline is None:
            return False
        if self.clock.now() < deadline and not outage_has_covered(deadline):
            return False
        record = await fresh_record()
        await in_thread(self.game.refresh_from_db, fields=["fixed_deadline"])
        return record.is_down and record.outages[0].covers(self.game.deadline(self.state))

    async def refresh(self) -> None:
        """`catch_up` for a caller without the lock. No move has to wait for its query."""
        seq = self.state.seq
        if events := await in_thread(read_events, self.game.id, after=seq):
            async with self.lock:
                await self._apply(events[self.state.seq - seq :])

    async def _apply(self, events: list[log.Event]) -> None:
        if events:
            await self._advance(events, reduce(log.apply, events, self.state))

    async def _advance(self, events: list[log.Event], state: log.GameState) -> None:
        self.events += events
        self.state = state
        update = Update(self.game, events, state)
        for listener in list(self._players_sockets):
            await listener.show(update)
        self._spectators.broadcast(self.events, update)
