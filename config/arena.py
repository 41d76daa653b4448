"""One server process: its routes, and the background work behind them."""

import asyncio

from channels.routing import ProtocolTypeRouter
from django.conf import settings

from frontend.handler import Handler
from frontend.sockets.audiences import Audiences
from frontend.sockets.connection import Receive, Scope, Send
from frontend.sockets.game import GameSockets
from frontend.sockets.race import RaceFeeds
from frontend.sockets.routes import socket_routes
from frontend.sockets.seals import Seals
from frontend.sockets.standings import boards_feed, daily_feed
from frontend.sockets.watch import watch_feed
from games.daily.pars import set_missing_pars
from games.dealer import pools
from games.live import relay
from games.live.hub import Topic, hub
from games.live.jobs import Job, keep_running
from games.play.lifecycle import expire_overdue_games
from games.play.live_games import LiveGames
from games.races.starting import start_due_races
from games.store.threads import in_thread
from games.store.writer import Writer
from leaderboards.ratings.rating import update_ratings
from leaderboards.results.races import settle_finished_races
from leaderboards.results.settling import settle_waiting_games

SWEEP_EVERY_S = 2


class Arena:
    """The ASGI application."""

    def __init__(self) -> None:
        writer = Writer()
        games, audiences, seals = LiveGames(writer), Audiences(), Seals()
        feeds = {"daily": daily_feed(), "boards": boards_feed(), "watch": watch_feed()}
        sockets = socket_routes(GameSockets(games, audiences, seals), RaceFeeds(audiences), feeds)
        self._route = ProtocolTypeRouter({"http": Handler(), "websocket": sockets})
        self._jobs: list[Job] = [writer.run, games.follow, audiences.run, seals.run]
        self._jobs += [feed.run for feed in feeds.values()]
        self._jobs += [_settle, _expire, _run_races, _set_pars]
        if settings.CHANNEL_LAYERS:
            self._jobs += [relay.send_notices, relay.receive_notices]
        self._tasks: list[asyncio.Task[None]] = []

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Daphne has no lifespan events, so under a bare `daphne` the first caller starts the work.
        self.start()
        await self._route(scope, receive, send)

    def start(self) -> None:
        if not self._tasks:
            self._tasks = [asyncio.create_task(keep_running(job)) for job in self._jobs]

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        pools.stop_all()


async def _settle() -> None:
    with hub.listen(Topic.ENDED) as mailbox:
        while True:
            await in_thread(settle_waiting_games)
            await mailbox.collect(within=SWEEP_EVERY_S)


async def _expire() -> None:
    while True:
        await in_thread(expire_overdue_games)
        await asyncio.sleep(SWEEP_EVERY_S)


async def _run_races() -> None:
    """For races that nobody looks at: a look deals and settles a race too."""
    while True:
        for sweep in (start_due_races, settle_finished_races, update_ratings):
            await in_thread(sweep)
        await asyncio.sleep(SWEEP_EVERY_S)


async def _set_pars() -> None:
    while True:
        await set_missing_pars()
        await asyncio.sleep(SWEEP_EVERY_S)
