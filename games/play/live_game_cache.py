"""The games that have sockets in this process, kept in sync with the database."""

import asyncio
import logging
import time
from collections.abc import Collection, Mapping
from copy import copy
from weakref import WeakValueDictionary

from django.db import DEFAULT_DB_ALIAS
from django.dispatch import Signal

from games.infra.db_threads import in_thread
from games.infra.pubsub import Topic, hub
from games.log import BadEvent, GameState
from games.play.live_game import LiveGame
from games.players.models import Player
from games.store.models import Game
from games.store.reading import History, latest_seqs, load_game
from games.store.summaries import verified_log
from games.store.writer import Writer

logger = logging.getLogger(__name__)

POLL_EVERY_S = 5
_PRELOADED_FOR_S = 2

_socket_expected = Signal()


def expect_socket(game: Game, state: GameState) -> None:
    """From any thread: have this process preload a game whose start has just been committed."""
    # A copy without related rows, which would stay in memory for as long as the game is played.
    columns = [field.attname for field in Game._meta.concrete_fields]
    bare = Game.from_db(DEFAULT_DB_ALIAS, columns, [getattr(game, name) for name in columns])
    bare.player = copy(game.player)
    _socket_expected.send(None, game=bare, history=History([state.event], state))


class LiveGameCache:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        # A game leaves memory with the last socket that holds it.
        self._open: WeakValueDictionary[str, LiveGame] = WeakValueDictionary()
        self._preloaded: dict[str, LiveGame] = {}

    def preload(self, game: Game, history: History) -> None:
        """Hold a new game for a moment, so that its first socket needs no query."""
        if game.id not in self._open:
            self._open[game.id] = self._preloaded[game.id] = LiveGame(game, history, self._writer)
            loop = asyncio.get_running_loop()
            loop.call_later(_PRELOADED_FOR_S, self._preloaded.pop, game.id, None)

    async def open(self, game_id: str) -> LiveGame:
        """The game, up to date. Raises a `not_found` or `unavailable` refusal, or `BadEvent`."""
        if live := self._preloaded.pop(game_id, None):
            return live
        if (live := self._open.get(game_id)) is None:
            loaded = LiveGame(*await in_thread(_load, game_id), self._writer)
            # Another socket may have opened it meanwhile.
            if (live := self._open.setdefault(game_id, loaded)) is loaded:
                return live
        await live.refresh()
        return live

    def update_players(self, changed: Mapping[str, Player]) -> None:
        """Replace the cached players, so that a new name shows in the next frame."""
        for live in self._open.values():
            if live.game.player_id in changed:
                live.game.player = changed[live.game.player_id]

    async def follow(self) -> None:
        """Apply events stored elsewhere: right after a notification, or else at the next poll."""
        loop = asyncio.get_running_loop()

        def preload_soon(game: Game, history: History, **_: object) -> None:
            loop.call_soon_threadsafe(self.preload, game, history)

        _socket_expected.connect(preload_soon)
        try:
            await self._follow_notifications()
        finally:
            _socket_expected.disconnect(preload_soon)

    async def _follow_notifications(self) -> None:
        polled_at = time.monotonic()
        with hub.listen(Topic.GAME) as mailbox:
            while True:
                next_poll = polled_at + POLL_EVERY_S
                notified = await mailbox.collect(within=next_poll - time.monotonic())
                game_ids = {game_id for _, game_id in notified if game_id in self._open}
                if time.monotonic() >= next_poll:
                    polled_at = time.monotonic()
                    game_ids = {key for key, live in self._open.items() if not live.state.ended}
                if game_ids:
                    await self._catch_up(game_ids)

    async def _catch_up(self, game_ids: Collection[str]) -> None:
        for game_id, seq in (await in_thread(latest_seqs, game_ids)).items():
            if (live := self._open.get(game_id)) is not None and live.state.seq < seq:
                try:
                    await live.refresh()
                except BadEvent as error:
                    logger.error("The log of game %s does not verify: %s", game_id, error)


def _load(game_id: str) -> tuple[Game, History]:
    game = load_game(game_id)
    return game, verified_log(game).history
