"""A live game's spectators. They have a task of their own, so that the player never waits."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from games import log
from games.store.models import Game

# About half a millisecond of work, after which the loop can see to a player.
_SENDS_PER_TURN = 10


@dataclass(slots=True)
class Update:
    """Committed events, and the state that the game is in now."""

    game: Game
    events: Sequence[log.Event]
    state: log.GameState
    frames: dict[bool, str] = field(default_factory=dict)
    """For its listeners to share what they have encoded."""


class Listener(Protocol):
    async def show(self, update: Update) -> None: ...


class SpectatorBroadcaster:
    """A crowd that cannot be told each event in time gets several in one update."""

    def __init__(self) -> None:
        self._seen: dict[Listener, int] = {}
        self._latest: tuple[Sequence[log.Event], Update] | None = None
        self._task: asyncio.Task[None] | None = None

    def admit(self, spectator: Listener, seq: int) -> None:
        self._seen[spectator] = seq

    def dismiss(self, spectator: Listener) -> None:
        self._seen.pop(spectator, None)

    def tell(self, events: Sequence[log.Event], latest: Update) -> None:
        """`events` are all of the game's."""
        if self._seen:
            self._latest = events, latest
            if self._task is None or self._task.done():
                self._task = asyncio.create_task(self._go_round())

    async def _go_round(self) -> None:
        while self._latest is not None:
            (events, latest), self._latest = self._latest, None
            seq = latest.state.seq
            updates = {seq - len(latest.events): latest}
            for sent, spectator in enumerate(list(self._seen), 1):
                if sent % _SENDS_PER_TURN == 0:
                    await asyncio.sleep(0)
                if (seen := self._seen.get(spectator, seq)) < seq:
                    if seen not in updates:
                        missed = events[seen + 1 : seq + 1]
                        updates[seen] = Update(latest.game, missed, latest.state)
                    self._seen[spectator] = seq
                    await spectator.show(updates[seen])
