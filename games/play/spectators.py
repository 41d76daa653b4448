"""Sending a live game's events to its spectators, in a separate task so the player never waits."""

import asyncio
from collections.abc import Awaitable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from games import log
from games.infra.fan_out import fan_out
from games.store.models import Game


@dataclass(slots=True)
class Update:
    """Committed events, and the state that the game is in now."""

    game: Game
    events: Sequence[log.Event]
    state: log.GameState
    frames: dict[bool, str] = field(default_factory=dict)
    """A cache of encoded frames that the listeners share, by whether the frame shows cards."""


class Listener(Protocol):
    async def show(self, update: Update) -> None: ...


class SpectatorBroadcaster:
    """If events come faster than they can be sent, a spectator gets several in one update."""

    def __init__(self) -> None:
        self._seen: dict[Listener, int] = {}
        self._latest: tuple[Sequence[log.Event], Update] | None = None
        self._task: asyncio.Task[None] | None = None

    def add(self, spectator: Listener, seq: int) -> None:
        self._seen[spectator] = seq

    def remove(self, spectator: Listener) -> None:
        self._seen.pop(spectator, None)

    def broadcast(self, events: Sequence[log.Event], latest: Update) -> None:
        """`events` is the game's whole log, for the spectators who have fallen behind."""
        if self._seen:
            self._latest = events, latest
            if self._task is None or self._task.done():
                self._task = asyncio.create_task(self._send_updates())

    async def _send_updates(self) -> None:
        while self._latest is not None:
            (events, latest), self._latest = self._latest, None
            await fan_out(self._sends(events, latest))

    def _sends(self, events: Sequence[log.Event], latest: Update) -> Iterator[Awaitable[None]]:
        seq = latest.state.seq
        updates = {seq - len(latest.events): latest}
        for spectator in list(self._seen):
            if (seen := self._seen.get(spectator, seq)) < seq:
                if seen not in updates:
                    missed = events[seen + 1 : seq + 1]
                    updates[seen] = Update(latest.game, missed, latest.state)
                self._seen[spectator] = seq
                yield spectator.show(updates[seen])
