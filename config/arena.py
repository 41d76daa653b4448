"""One server process: its routes, and the background work behind them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from redis import RedisError

from frontend.handler import Handler
from frontend.sockets.connection import Receive, Scope, Send
from frontend.sockets.routes import socket_routes
from frontend.sockets.standings import boards_feed, daily_feed
from games.daily.pars import set_missing_pars
from games.dealer import pools
from games.live import relay
from games.live.hub import Topic, hub
from games.play.lifecycle import expire_overdue_games
from games.play.live_games import LiveGames
from games.refusal import Refusal
from games.store.threads import in_thread
from games.store.writer import Writer
from leaderboards.results.settling import settle_waiting_games

logger = logging.getLogger(__name__)

Job = Callable[[], Awaitable[None]]

SWEEP_EVERY_S = 2
_RESTART_AFTER_S = 1


class Arena:
    """The ASGI application."""

    def __init__(self) -> None:
        writer = Writer()
        games, daily, boards = LiveGames(writer), daily_feed(), boards_feed()
        self._route = ProtocolTypeRouter(
            {"http": Handler(), "websocket": socket_routes(games, daily, boards)}
        )
        self._jobs: list[Job] = [writer.run, games.follow, daily.run, boards.run]
        self._jobs += [_settle, _expire, _set_pars]
        if settings.CHANNEL_LAYERS:
            self._jobs += [relay.send_notices, relay.receive_notices]
        self._tasks: list[asyncio.Task[None]] = []

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Daphne has no lifespan events, so under a bare `daphne` the first caller starts the work.
        self.start()
        await self._route(scope, receive, send)

    def start(self) -> None:
        if not self._tasks:
            self._tasks = [asyncio.create_task(_keep_running(job)) for job in self._jobs]

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        pools.stop_all()


async def _keep_running(job: Job) -> None:
    while True:
        try:
            await job()
        except (Refusal, RedisError) as outage:
            logger.warning("%s is waiting: %s", job.__qualname__, outage.__cause__ or outage)
        except Exception:
            logger.exception("%s failed, and starts again", job.__qualname__)
        await asyncio.sleep(_RESTART_AFTER_S)


async def _settle() -> None:
    with hub.listen(Topic.ENDED) as mailbox:
        while True:
            await in_thread(settle_waiting_games)
            await mailbox.collect(within=SWEEP_EVERY_S)


async def _expire() -> None:
    while True:
        await in_thread(expire_overdue_games)
        await asyncio.sleep(SWEEP_EVERY_S)


async def _set_pars() -> None:
    while True:
        await set_missing_pars()
        await asyncio.sleep(SWEEP_EVERY_S)
