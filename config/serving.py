"""Running the site under Daphne."""

import gc
import sys
from collections.abc import Callable
from contextlib import suppress

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import twisted_loop
from django.conf import settings
from prometheus_client import start_http_server

from config import environment
from config.asgi import application
from config.daphne_server import ArenaServer

_EVERY_INTERFACE = ("0.0.0.0", "::")
_BACKLOG = 1024


class CannotListen(Exception):
    pass


def run(
    host: str, port: int, metrics_at: tuple[str, int] | None, on_ready: Callable[[str], None]
) -> None:
    """Serve until a signal comes. `on_ready` gets the site's address."""
    name = f"[{host}]" if ":" in host else host
    if host not in _EVERY_INTERFACE:
        settings.ALLOWED_HOSTS.append(name)
    else:
        name = "localhost"
        if not environment.named_hosts():
            # Visitors will come by whatever name or address this machine has on their network.
            settings.ALLOWED_HOSTS.append("*")

    if metrics_at:
        try:
            start_http_server(metrics_at[1], metrics_at[0])
        except (OSError, UnicodeError) as error:
            raise CannotListen(f"Cannot serve the metrics: {error}") from None
    _allow_all_the_files()
    _collect_garbage_seldom()

    def ready() -> None:
        twisted_loop.call_soon(application.start)
        on_ready(f"http://{name}:{server.listening_addresses[0][1]}/")

    [endpoint] = build_endpoint_description_strings(host=host, port=port)
    server = ArenaServer(application, [f"{endpoint}:backlog={_BACKLOG}"], ready_callable=ready)
    server.run()
    twisted_loop.run_until_complete(application.stop())
    if server.failure:
        raise CannotListen(server.failure)


def _allow_all_the_files() -> None:
    """Each socket is one, and the usual soft limit is 1,024."""
    if sys.platform != "win32":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))


def _collect_garbage_seldom() -> None:
    """A collection stops every socket, and by default walks all of Django each time."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
