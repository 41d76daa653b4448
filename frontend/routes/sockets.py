"""The sockets' ASGI application."""

from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from frontend import features
from frontend.http.errors import damaged_log
from frontend.sockets.auth import SocketAuth
from frontend.sockets.connection import Connection, Receive, Scope, Send
from frontend.sockets.routing import SocketRoute
from frontend.table.privacy_watcher import PrivacyWatcher
from frontend.table.seal_watcher import SealWatcher
from frontend.table.sockets import GameSockets
from frontend.table.spectator_counter import SpectatorCounter
from games.log import BadEvent
from games.play.live_game_cache import LiveGameCache
from games.refusal import Refusal


class Sockets:
    """The sockets of one process, and the loops that they need."""

    def __init__(self, games: LiveGameCache) -> None:
        auth = SocketAuth(games)
        game_sockets = GameSockets(games, SpectatorCounter(), SealWatcher(), PrivacyWatcher())
        routes: list[SocketRoute] = [
            route
            for module in features.modules_named("sockets")
            for route in module.routes(game_sockets)
        ]
        self.loops = [auth.run, *(loop for route in routes for loop in route.loops)]
        paths = [path(f"ws/v1/{route.path}", _application(auth, route)) for route in routes]
        unknown = re_path("", _application(auth, SocketRoute("", _not_found)))
        self.application = URLRouter([*paths, unknown])


def _application(auth: SocketAuth, route: SocketRoute) -> Any:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        connection = Connection(scope, receive, send)
        await connection.accept()
        try:
            async with auth.admit(connection, anonymous=route.anonymous):
                await route.serve(connection, **scope["url_route"]["kwargs"])
        except Refusal as refusal:
            await connection.close_with(refusal)
        except BadEvent:
            await connection.close_with(damaged_log())

    return application


async def _not_found(connection: Connection) -> None:
    raise Refusal("not_found", "There is no socket at this URL")
