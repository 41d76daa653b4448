"""Running the site under Daphne."""

from collections.abc import Callable
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop
from django.conf import settings

from config import environment
from config.asgi import application
from config.backlog import Backlog

_EVERY_INTERFACE = ("0.0.0.0", "::")
_BACKLOG = 1024


class CannotListen(Exception):
    pass


class _Server(Server):  # type: ignore[misc]
    failure: str | None = None

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        details = self.connections.get(protocol)
        if message["type"] == "websocket.send" and details and "disconnected" not in details:
            if "backlog" not in details:
                details["backlog"] = Backlog(protocol.transport)
            if not details["backlog"].admits(len(message["text"])):
                return
        await super().handle_reply(protocol, message)

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.getErrorMessage()
        self.stop()


def run(host: str, port: int, on_ready: Callable[[str], None]) -> None:
    """Serve until a signal comes. `on_ready` gets the site's address."""
    name = f"[{host}]" if ":" in host else host
    if host not in _EVERY_INTERFACE:
        settings.ALLOWED_HOSTS.append(name)
    else:
        name = "localhost"
        if not environment.named_hosts():
            # Visitors will come by whatever name or address this machine has on their network.
            settings.ALLOWED_HOSTS.append("*")

    def ready() -> None:
        twisted_loop.call_soon(application.start)
        on_ready(f"http://{name}:{server.listening_addresses[0][1]}/")

    [endpoint] = build_endpoint_description_strings(host=host, port=port)
    server = _Server(application, [f"{endpoint}:backlog={_BACKLOG}"], ready_callable=ready)
    server.run()
    twisted_loop.run_until_complete(application.stop())
    if server.failure:
        raise CannotListen(server.failure)
