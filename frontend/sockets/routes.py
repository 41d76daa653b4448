"""Which socket is at which address."""

from collections.abc import Awaitable, Callable
from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from frontend.errors import damaged_log
from frontend.sockets.connection import Connection, Receive, Scope, Send
from frontend.sockets.feed import Feed
from frontend.sockets.game import serve_game
from games.log import BadEvent
from games.play.live_games import LiveGames
from games.refusal import Refusal


def socket_routes(games: LiveGames, daily: Feed, boards: Feed) -> URLRouter:
    return URLRouter(
        [
            path("ws/v1/games/<game_id>", _application(serve_game, games=games)),
            path("ws/v1/daily", _application(daily.serve)),
            path("ws/v1/boards", _application(boards.serve)),
            re_path("", _application(_nothing_here)),
        ]
    )


def _application(serve: Callable[..., Awaitable[None]], **given: object) -> Any:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        connection = Connection(scope, receive, send)
        await connection.accept()
        try:
            await serve(connection, **given, **scope["url_route"]["kwargs"])
        except Refusal as refusal:
            await connection.turn_away(refusal)
        except BadEvent:
            await connection.turn_away(damaged_log())

    return application


async def _nothing_here(connection: Connection) -> None:
    raise Refusal("not_found", "There is no socket at this address")
