"""The sockets' URLs."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from frontend.http.errors import damaged_log
from frontend.sockets.analysis import serve_analysis
from frontend.sockets.auth import SocketAuth
from frontend.sockets.connection import Connection, Receive, Scope, Send
from frontend.sockets.feed import Feed
from frontend.sockets.game import GameSockets
from frontend.sockets.leaderboard_viewers import LeaderboardViewers
from frontend.sockets.race import RaceSockets
from frontend.sockets.tournament import TournamentFeeds
from games.log import BadEvent
from games.refusal import Refusal


def socket_routes(
    socket_auth: SocketAuth,
    games: GameSockets,
    races: RaceSockets,
    leaderboards: LeaderboardViewers,
    feeds: dict[str, Feed],
) -> URLRouter:
    application = partial(_application, socket_auth)
    tournaments = TournamentFeeds().serve
    return URLRouter(
        [
            path("ws/v1/games/<game_id>", application(games.serve)),
            path("ws/v1/races/<race_id>", application(races.serve_room)),
            path("ws/v1/races/<race_id>/game", application(races.serve_own_game)),
            path("ws/v1/tournaments/<tournament_id>", application(tournaments)),
            path(
                "ws/v1/tournaments/<tournament_id>/place",
                application(partial(tournaments, table=True)),
            ),
            path("ws/v1/analysis", application(serve_analysis)),
            path("ws/v1/boards/<path:page>", application(leaderboards.serve)),
            *(
                # Every result panel opens "rulings", which has no use for its viewer.
                path(f"ws/v1/{name}", application(feed.serve, anonymous=name == "rulings"))
                for name, feed in feeds.items()
            ),
            re_path("", application(_not_found)),
        ]
    )


def _application(
    socket_auth: SocketAuth, serve: Callable[..., Awaitable[None]], *, anonymous: bool = False
) -> Any:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        connection = Connection(scope, receive, send)
        await connection.accept()
        try:
            async with socket_auth.admit(connection, anonymous=anonymous):
                await serve(connection, **scope["url_route"]["kwargs"])
        except Refusal as refusal:
            await connection.close_with(refusal)
        except BadEvent:
            await connection.close_with(damaged_log())

    return application


async def _not_found(connection: Connection) -> None:
    raise Refusal("not_found", "There is no socket at this URL")
