"""The ASGI application of one server process: its routes and its background tasks."""

import asyncio

from channels.routing import ProtocolTypeRouter
from django.conf import settings

from config.server.background import BACKGROUND_TASKS
from config.server.proxies import apply_forwarded_headers
from frontend.handler import Handler
from frontend.sockets.audiences import Audiences
from frontend.sockets.connection import Receive, Scope, Send
from frontend.sockets.doorkeeper import Doorkeeper
from frontend.sockets.game import GameSockets
from frontend.sockets.race import RaceFeeds
from frontend.sockets.routes import socket_routes
from frontend.sockets.seals import Seals
from frontend.sockets.standings import boards_feed, daily_feed
from frontend.sockets.watch import watch_feed
from games.dealer import pools
from games.live import relay
from games.live.jobs import BackgroundTask, Job, keep_running
from games.play.live_games import LiveGames
from games.store.writer import Writer


class Arena:
    """The ASGI application."""

    def __init__(self) -> None:
        self.writer = writer = Writer()
        games, audiences, seals = LiveGames(writer), Audiences(), Seals()
        feeds = {"daily": daily_feed(), "boards": boards_feed(), "watch": watch_feed()}
        doorkeeper = Doorkeeper(games)
        sockets = socket_routes(
            doorkeeper, GameSockets(games, audiences, seals), RaceFeeds(audiences), feeds
        )
        self._route = ProtocolTypeRouter({"http": Handler(), "websocket": sockets})
        self._jobs: list[Job | BackgroundTask] = [
            writer.run,
            games.follow,
            audiences.run,
            seals.run,
        ]
        self._jobs += [feed.run for feed in feeds.values()]
        self._jobs += [doorkeeper.run, *BACKGROUND_TASKS]
        if settings.CHANNEL_LAYERS:
            self._jobs += [relay.send_notices, relay.receive_notices]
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
        pools.stop_all()
