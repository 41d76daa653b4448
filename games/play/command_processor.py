"""Processes one connection's commands to a live game: each is accepted, repeated or refused."""

from collections import deque
from collections.abc import Iterable
from datetime import datetime
from itertools import groupby
from typing import NamedTuple, Protocol

from games import log
from games.analysis.hints import Advice, advise, require_winnable_check
from games.infra.db_threads import unavailable
from games.log.commands import Command, LightOn
from games.outages.heartbeat import fresh_record
from games.play.live_game import LiveGame
from games.play.spectators import Listener, Update
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from games.rules import Move
from games.store.appending import Conflict
from games.store.models import Game

# A command that arrives within this of the time that it claims was only slowed by the network.
_USUAL_DELAY_MS = 500


class Received(NamedTuple):
    command: Command
    at: datetime
    """When the server received it. This is the time that counts, however long it then waits."""
    made_ms: int | None = None
    """The time that counts instead, if an outage held the command up."""


class Sender(Listener, Protocol):
    address: str
    has_left: bool

    async def refuse(self, command_id: str | None, refusal: Refusal) -> None: ...
    async def advise(self, command_id: str, advice: Advice) -> None: ...


class CommandProcessor:
    def __init__(self, live: LiveGame, sender: Sender, viewer: Player | None) -> None:
        self._live = live
        self._sender = sender
        self._viewer = viewer
        self._is_player = viewer == live.game.player and not (viewer and viewer.read_only)
        self.stale = False
        """Set after a wrong `seq`, because the commands that follow assume a wrong board too."""

    async def play(self, commands: Iterable[Received]) -> None:
        """Answer every command, in order. Consecutive accepted commands commit together."""
        for are_hints, group in groupby(commands, self._is_players_hint):
            if are_hints:
                for received in group:
                    await self._give_hint(received)
            else:
                await self._process(group)

    def require_player(self) -> None:
        if not self._is_player:
            if self._viewer is not None:
                self._viewer.require_write_access()
            raise Refusal("not_your_game", gettext_noop("Only the game's player can do that"))

    def _is_players_hint(self, received: Received) -> bool:
        # `LightOn` is a `Hint` too, but gets no advice.
        return self._is_player and type(received.command.action) is log.Hint

    async def _give_hint(self, received: Received) -> None:
        """Find the advice, then store the event, then send the advice.

        In this order, no game is marked as hinted unless there is advice, and no advice is given
        without the mark. The game is not locked while the solver works.
        """
        live, command = self._live, received.command
        resent = False
        try:
            await live.refresh()
            state = live.state
            # The connection may have dropped after the event was stored and before the advice was
            # sent.
            resent = command.seq == state.seq and self._is_stored_hint(command)
            if not resent:
                self._decide(state, received)
            advice = await advise(live.game, state, self._sender.address)
        except Refusal as refusal:
            if resent:
                await self._sender.refuse(command.id, refusal)
            else:
                await self._refuse_unless_stored(command, refusal)
            return
        if self._sender.has_left:
            # The hint would unrank the game, and nobody would see its advice.
            return
        await self._process([received])
        if self._is_stored_hint(command):
            await self._sender.advise(command.id, advice)

    async def _process(self, commands: Iterable[Received]) -> None:
        waiting = deque(commands)
        try:
            self.require_player()
            if any(map(self._claims_a_delay, waiting)):
                waiting = deque([await self._allow_for_outage(one) for one in waiting])
            async with self._live.lock:
                await self._process_locked(waiting)
        except Refusal as refusal:
            for received in waiting:
                await self._sender.refuse(received.command.id, refusal)

    def _claims_a_delay(self, received: Received) -> bool:
        claimed_ms = received.command.at_ms
        # After a pause, the client's clock no longer says when a command was made.
        if claimed_ms is None or self._live.state.was_paused:
            return False
        return claimed_ms < self._live.game.clock_ms(received.at) - _USUAL_DELAY_MS

    async def _allow_for_outage(self, received: Received) -> Received:
        """Believe a command's own time back to the start of the outage in which it arrived.

        An outage lasts until browsers have had time to reconnect. After that, or with no outage,
        the claim is ignored. So the most that a liar gains is that outage's length.
        """
        game, claimed_ms = self._live.game, received.command.at_ms
        if claimed_ms is None or not self._claims_a_delay(received):
            return received
        record = await fresh_record()
        if (since := record.down_since(received.at, game.started_at)) is None:
            return received
        return received._replace(made_ms=max(claimed_ms, game.clock_ms(since)))

    async def _process_locked(self, waiting: deque[Received]) -> None:
        live = self._live
        caught_up = False
        while waiting:
            steps, refusal = self._dry_run(waiting)
            if steps:
                try:
                    await live.commit(steps)
                except Conflict:
                    if not await live.catch_up():
                        raise unavailable() from None
                    continue
                for _ in steps:
                    waiting.popleft()
            elif not caught_up:
                # Another process may have stored events that this one has not read yet. Check
                # before refusing.
                await live.catch_up()
                is_late = refusal is not None and refusal.code == "game_over"
                if is_late and await live.reload_deadline():
                    raise unavailable()
                caught_up = True
            elif refusal is not None:
                await self._refuse_unless_stored(waiting.popleft().command, refusal)

    def _dry_run(self, waiting: Iterable[Received]) -> tuple[list[log.GameState], Refusal | None]:
        """The states that the commands lead to, up to the first one that is refused."""
        steps: list[log.GameState] = []
        state = self._live.state
        for received in waiting:
            try:
                state = self._decide(state, received)
            except Refusal as refusal:
                return steps, refusal
            steps.append(state)
        return steps, None

    def _decide(self, state: log.GameState, received: Received) -> log.GameState:
        game, command = self._live.game, received.command
        if self.stale or command.seq != state.seq + 1:
            raise Refusal(
                "stale",
                gettext_noop("The game is at event %(seq)d — send sync, then go on"),
                seq=state.seq,
            )
        # The log itself refuses everything once the game has ended.
        if not state.ended:
            if received.at >= game.deadline(state):
                raise Refusal(
                    "game_over", gettext_noop("This game's deadline has passed — start a new one")
                )
            # Every mode allows moves, and they are nearly all of the commands.
            if not isinstance(command.action, Move):
                _check_mode_allows(game, command.action)
        received_ms = game.clock_ms(received.at)
        at_ms = received_ms if received.made_ms is None else received.made_ms
        return log.decide(state, command.action, at_ms, command.id, received_ms)

    async def _refuse_unless_stored(self, command: Command, refusal: Refusal) -> None:
        """A command that was sent again after it had been stored gets its event again."""
        live = self._live
        if self._is_stored(command):
            await self._sender.show(Update(live.game, [live.events[command.seq]], live.state))
            return
        self.stale = self.stale or refusal.code == "stale"
        await self._sender.refuse(command.id, refusal)

    def _is_stored(self, command: Command) -> bool:
        events = self._live.events
        return 0 <= command.seq < len(events) and events[command.seq].get("id") == command.id

    def _is_stored_hint(self, command: Command) -> bool:
        """Checks the type too. Otherwise, reusing a move's id would get an unrecorded hint."""
        return self._is_stored(command) and self._live.events[command.seq]["type"] == "hinted"


def _check_mode_allows(game: Game, action: log.Action) -> None:
    if isinstance(action, LightOn):
        require_winnable_check(game)
    if not game.mode.undo and isinstance(action, log.Undo | log.Restart):
        raise Refusal("no_undo", gettext_noop("Moves cannot be undone in this game"))
    if not game.mode.pause and isinstance(action, log.Pause | log.Resume):
        raise Refusal("not_allowed", gettext_noop("Only a practice game can be paused"))
    if not game.mode.autoplay_optional and action == log.SetAutoplay(False):
        raise Refusal("not_allowed", gettext_noop("Auto-play stays on in this game"))
