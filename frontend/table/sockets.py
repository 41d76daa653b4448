"""A game's socket, for both its player and its spectators."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple, cast

from frontend.http.metrics import ACKNOWLEDGEMENTS
from frontend.sockets.connection import Connection, encode
from frontend.sockets.routing import SocketRoute
from frontend.table import schemas
from frontend.table.presenting import Commentator, presentation_for
from frontend.table.privacy_watcher import PrivacyWatcher
from frontend.table.seal_watcher import SealWatcher
from frontend.table.spectator_counter import SpectatorCounter
from frontend.table.winnable_check import WinnableCheck
from games.access import VisibleGame, find_game
from games.analysis.hints import Advice
from games.competitions.stops import StoppedBecause, may_be_stopped, why_stopped
from games.infra.background import log_failure
from games.infra.db_threads import in_thread
from games.log import Event, GameState
from games.log.commands import read_command
from games.log.fields import is_id
from games.play.command_processor import CommandProcessor, Received
from games.play.live_game import LiveGame
from games.play.live_game_cache import LiveGameCache
from games.play.spectators import Update
from games.players.networks import note_network
from games.refusal import Malformed, Refusal
from games.store.models import Game


class Sync:
    """A request for the whole state."""


class WinnableRequest(NamedTuple):
    """A request for the winnable check. Its frame type is `outlook`."""

    request_id: str | None


class RefusedRequest(NamedTuple):
    command_id: str | None
    refusal: Refusal


Request = Received | Sync | WinnableRequest | RefusedRequest

# For the rate limit, a sync counts as one extra frame per this many events in the log.
_EVENTS_PER_EXTRA_FRAME = 100
_NOTE_NETWORK_AFTER_S = 5


class GameSockets(NamedTuple):
    games: LiveGameCache
    spectator_counter: SpectatorCounter
    seals: SealWatcher
    privacy: PrivacyWatcher

    async def serve(self, connection: Connection, game_id: str) -> None:
        viewer, live = connection.viewer, await self.games.open(game_id)
        # A player's own game needs no query, and their clock is running.
        if viewer == live.game.player:
            visible = VisibleGame(live.game, viewer)
        else:
            visible = await in_thread(find_game, game_id, viewer)
            # The game may have passed from a guest to an account since it was loaded.
            live.game.player = visible.game.player
        is_player = visible.is_own
        with (
            self.spectator_counter.track(game_id, connection, is_spectator=not is_player),
            self.privacy.watch(visible, connection),
        ):
            plays_ranked = is_player and live.game.mode.ranked and not live.state.ended
            async with _noting_network(connection) if plays_ranked else nullcontext():
                await GameSocket(connection, live, visible, self.seals).run()


class GameSocket:
    """Reads and answers in separate tasks, so that a command is timestamped when it arrives."""

    def __init__(
        self, connection: Connection, live: LiveGame, visible: VisibleGame, seals: SealWatcher
    ) -> None:
        self._seals = seals
        self._connection = connection
        self._live = live
        self._visible = visible
        self._viewer = visible.viewer
        self._winnable_check = WinnableCheck(connection, live)
        self._sees_cards = False
        self._commentator: Commentator | None = None
        self.address = connection.address
        self.has_left = False
        self._inbox: list[Request] = []
        self._wake = asyncio.Event()

    async def run(self) -> None:
        processor = CommandProcessor(self._live, self, self._viewer)
        reader = asyncio.create_task(self._read())
        try:
            await self._send_state()
            # Commands that arrived before the client disconnected are still played: one may be the
            # winning move.
            while self._inbox or not reader.done():
                await self._wake.wait()
                self._wake.clear()
                requests, self._inbox = self._inbox, []
                await self._answer(requests, processor)
            reader.result()
        finally:
            reader.cancel()
            self._winnable_check.close()
            self._live.stop_listening(self)
            self._seals.forget(self._unseal)

    async def show(self, update: Update) -> None:
        if self._commentator is None:
            await self._connection.send(await _events_frame(update, self._sees_cards))
        else:
            frame = await _events_fields(update, with_cards=True)
            await self._connection.send(encode(frame | self._commentary(update.events)))

    async def refuse(self, command_id: str | None, refusal: Refusal) -> None:
        await self._connection.refuse(refusal, command_id, self._live.state.seq)

    async def advise(self, command_id: str, advice: Advice) -> None:
        winnability, move, needs_autoplay_off = advice
        frame = {
            "type": "hint",
            "id": command_id,
            **winnability._asdict(),
            "card": move and move.card,
            "to": move and move.to,
            "needs_autoplay_off": needs_autoplay_off,
        }
        await self._connection.send(encode(frame))

    async def _read(self) -> None:
        try:
            async for frame, refusal in self._connection.frames():
                self._inbox.append(_request(frame, refusal, self._live))
                self._wake.set()
        finally:
            self.has_left = True
            self._wake.set()

    async def _answer(self, requests: list[Request], processor: CommandProcessor) -> None:
        for kind, group in groupby(requests, type):
            if kind is Received:
                await self._play(cast(list[Received], list(group)), processor)
                continue
            for request in group:
                if isinstance(request, RefusedRequest):
                    await self.refuse(*request)
                elif isinstance(request, WinnableRequest):
                    await self._request_winnable_check(request.request_id, processor)
                else:
                    await self._sync(processor)

    async def _play(self, commands: list[Received], processor: CommandProcessor) -> None:
        await processor.play(commands)
        now = self._live.clock.now()
        for received in commands:
            ACKNOWLEDGEMENTS.observe((now - received.at).total_seconds())

    async def _request_winnable_check(
        self, request_id: str | None, processor: CommandProcessor
    ) -> None:
        try:
            processor.require_player()
        except Refusal as refusal:
            await self.refuse(request_id, refusal)
        else:
            self._winnable_check.request(request_id)

    async def _sync(self, processor: CommandProcessor) -> None:
        self._connection.charge(len(self._live.events) // _EVENTS_PER_EXTRA_FRAME)
        try:
            await self._live.refresh()
            await self._send_state()
        except Refusal as refusal:
            await self.refuse(None, refusal)
        else:
            processor.stale = False

    async def _send_state(self) -> None:
        live = self._live
        check_access = partial(self._visible.access, ended=live.state.ended)
        # For a player's own game this makes no query, so skip the thread: their clock is running.
        is_player = self._viewer == live.game.player
        allowed = check_access() if is_player else await in_thread(check_access)
        new_commentator = presentation_for(live.game.kind).commentator
        if is_player and new_commentator and self._commentator is None:
            self._commentator = await in_thread(new_commentator, live.game, list(live.events))
        await live.reload_deadline()
        # Under the lock, so that the first events frame follows the state with no gap.
        async with live.lock:
            self._sees_cards = allowed.cards
            stopped = await _why_stopped(live.game, live.state)
            frame = schemas.state_frame(live.game, live.events[1:], live.state, allowed, stopped)
            frame |= {"is_player": is_player, **self._commentary(live.events)}
            await self._connection.send(encode(frame))
            live.listen(self, plays=is_player)
        if allowed.cards:
            self._seals.forget(self._unseal)
        else:
            self._seals.wait(
                live.game.setup, self._viewer.id if self._viewer else None, self._unseal
            )

    def _commentary(self, events: Sequence[Event]) -> dict[str, Any]:
        """What the game's mode adds to a frame with these events."""
        return self._commentator(events, self._live.state) if self._commentator else {}

    def _unseal(self) -> None:
        self._inbox.append(Sync())
        self._wake.set()


@asynccontextmanager
async def _noting_network(connection: Connection) -> AsyncIterator[None]:
    """The write waits a little, because the sockets of a race all open as its clocks start."""
    closed = asyncio.Event()

    async def note() -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(closed.wait(), _NOTE_NETWORK_AFTER_S)
        if (player := connection.viewer) and not player.read_only:
            with log_failure("Noting a player's network"):
                await in_thread(note_network, player.id, connection.address)

    noting = asyncio.create_task(note())
    try:
        yield
        closed.set()
        await noting
    finally:
        noting.cancel()


def _request(frame: dict[str, Any], refusal: Refusal | None, live: LiveGame) -> Request:
    now = live.clock.now()
    frame_id = frame["id"] if is_id(frame.get("id")) else None
    if refusal is None:
        if frame.get("type") == "sync":
            return Sync()
        if frame.get("type") == "outlook":
            return WinnableRequest(frame_id)
        try:
            return Received(read_command(frame, live.state.layout.variant), now)
        except Malformed as error:
            refusal = error
    return RefusedRequest(frame_id, refusal)


async def _events_frame(update: Update, with_cards: bool) -> str:
    """Encoded once for all who see the cards, and once for all who don't."""
    frames = update.frames
    if with_cards not in frames:
        frames[with_cards] = encode(await _events_fields(update, with_cards))
    return frames[with_cards]


async def _events_fields(update: Update, with_cards: bool) -> dict[str, Any]:
    stopped = await _why_stopped(update.game, update.state)
    progress = schemas.progress(update.game, update.state, stopped)
    return {"type": "events", "events": update.events if with_cards else [], "game": progress}


async def _why_stopped(game: Game, state: GameState) -> StoppedBecause | None:
    """A move must not wait for a database thread."""
    if not may_be_stopped(game, state.status):
        return None
    return await in_thread(why_stopped, game, state.status)


def routes(games: GameSockets) -> list[SocketRoute]:
    loops = [games.spectator_counter.run, games.seals.run, games.privacy.run]
    return [SocketRoute("games/<game_id>", games.serve, loops)]
