"""The ASGI application of one server process: its routes and its background tasks."""

import asyncio

from channels.routing import ProtocolTypeRouter
from django.conf import settings

from config.server.proxies import apply_forwarded_headers
from frontend.http.handler import Handler
from frontend.routes.sockets import Sockets
from frontend.sockets.connection import Receive, Scope, Send
from games.infra import redis_relay, solver_pools
from games.infra.background import Loop, cancel_all, keep_running
from games.jobs.worker import Worker
from games.outages.heartbeat import Pulse
from games.play.live_game_cache import LiveGameCache
from games.store.writer import Writer


class Arena:
    """The ASGI application."""

    def __init__(self) -> None:
        self.writer = Writer()
        self.pulse = Pulse()
        sockets = Sockets(games := LiveGameCache(self.writer))
        self._route = ProtocolTypeRouter({"http": Handler(), "websocket": sockets.application})
        self._loops: list[Loop] = [self.writer.run, games.follow, *sockets.loops, Worker().run]
        if settings.CHANNEL_LAYERS:
            self._loops += [redis_relay.send_notifications, redis_relay.receive_notifications]
        self._tasks: list[asyncio.Task[None]] = []
        self._started = asyncio.Event()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Daphne has no lifespan events, so under plain `daphne` the first request does this.
        self.start()
        await self._started.wait()
        await self._route(apply_forwarded_headers(scope), receive, send)

    def start(self) -> None:
        if not self._tasks:
            self._tasks = [asyncio.create_task(self._start())]

    async def _start(self) -> None:
        # Nothing may look at a deadline before the outage that ends now has put it off.
        await self.pulse.start()
        self._tasks += [asyncio.create_task(keep_running(loop)) for loop in self._loops]
        self._started.set()

    async def stop(self) -> None:
        await cancel_all(self._tasks)
        await self.pulse.close()
        solver_pools.stop_all()
