"""The ASGI application of one server process: its routes and its background tasks."""

import asyncio

from channels.routing import ProtocolTypeRouter
from django.conf import settings

from config.server.background import BACKGROUND_TASKS
from config.server.proxies import apply_forwarded_headers
from frontend.http.handler import Handler
from frontend.sockets.auth import SocketAuth
from frontend.sockets.connection import Receive, Scope, Send
from frontend.sockets.game import GameSockets
from frontend.sockets.leaderboard_viewers import LeaderboardViewers
from frontend.sockets.leaderboards import daily_feed, leaderboards_feed, rulings_feed
from frontend.sockets.race import RaceSockets
from frontend.sockets.routes import socket_routes
from frontend.sockets.seal_watcher import SealWatcher
from frontend.sockets.spectator_counter import SpectatorCounter
from frontend.sockets.watch import watch_feed
from games.infra import redis_relay, solver_pools
from games.infra.background import BackgroundTask, Job, keep_running
from games.play.live_game_cache import LiveGameCache
from games.store.writer import Writer


class Arena:
    """The ASGI application."""

    def __init__(self) -> None:
        self.writer = writer = Writer()
        games, spectator_counter, seals = LiveGameCache(writer), SpectatorCounter(), SealWatcher()
        feeds = {
            "daily": daily_feed(),
            "boards": leaderboards_feed(),
            "rulings": rulings_feed(),
            "watch": watch_feed(),
        }
        leaderboard_viewers = LeaderboardViewers()
        socket_auth = SocketAuth(games)
        game_sockets = GameSockets(games, spectator_counter, seals)
        sockets = socket_routes(
            socket_auth, game_sockets, RaceSockets(game_sockets), leaderboard_viewers, feeds
        )
        self._route = ProtocolTypeRouter({"http": Handler(), "websocket": sockets})
        self._jobs: list[Job | BackgroundTask] = [
            writer.run,
            games.follow,
            spectator_counter.run,
            seals.run,
            leaderboard_viewers.run,
        ]
        self._jobs += [feed.run for feed in feeds.values()]
        self._jobs += [socket_auth.run, *BACKGROUND_TASKS]
        if settings.CHANNEL_LAYERS:
            self._jobs += [redis_relay.send_notifications, redis_relay.receive_notifications]
        self._tasks: list[asyncio.Task[None]] = []

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Daphne has no lifespan events, so under plain `daphne` the first request does this.
        self.start()
        await self._route(apply_forwarded_headers(scope), receive, send)

    def start(self) -> None:
        if not self._tasks:
            self._tasks = [asyncio.create_task(keep_running(job)) for job in self._jobs]

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        solver_pools.stop_all()
