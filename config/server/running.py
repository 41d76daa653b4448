"""Running the site under Daphne."""

import asyncio
import gc
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from prometheus_client import start_http_server
from twisted.internet import reactor

from config import env
from config.asgi import application
from games.infra import background

_ALL_INTERFACES = ("0.0.0.0", "::")
_LISTEN_BACKLOG = 1024
# A thread gives up the interpreter during each query, and may wait this long to get it back. A
# commit does so about ten times, which with Python's 5 ms would delay moves by up to 50 ms.
_THREAD_TURN_S = 0.001


class CannotListen(Exception):
    pass


def run(
    server_type: type[Server],
    host: str,
    port: int,
    metrics_at: tuple[str, int] | None,
    on_ready: Callable[[str], None],
) -> None:
    """Serve until a signal arrives. `on_ready` is called with the site's URL."""
    name = _allow_host(host)
    if metrics_at:
        _serve_metrics(*metrics_at)
    _raise_open_file_limit()
    _tune_garbage_collector()
    sys.setswitchinterval(_THREAD_TURN_S)

    def ready() -> None:
        asyncio.get_event_loop().call_soon(application.start)
        # While it shuts down, the server takes no more moves.
        reactor.addSystemEventTrigger("before", "shutdown", application.pulse.stop)  # type: ignore[arg-type]
        on_ready(f"http://{name}:{server.listening_addresses[0][1]}/")

    [endpoint] = build_endpoint_description_strings(host=host, port=port)
    endpoints = [f"{endpoint}:backlog={_LISTEN_BACKLOG}"]
    server = server_type(application, endpoints, ready_callable=ready)
    try:
        server.run()
    except OSError as error:
        raise CannotListen(str(error)) from None
    background.stopping.set()
    if not server.listening_addresses:
        raise CannotListen(f"Cannot listen on {host}, port {port}")
    asyncio.get_event_loop().run_until_complete(application.stop())


def server_class() -> type[Server]:
    """Raises `ImproperlyConfigured` if the server would run without its limits."""
    try:
        from config.server import daphne_internals

        daphne_internals.check()
    except (ImportError, AttributeError) as error:
        raise ImproperlyConfigured(
            f"Daphne {version('daphne')} with Twisted {version('twisted')} is not supported, and "
            f"would buffer without limit: {error}. Install an earlier version"
        ) from None
    return daphne_internals.TunedServer


def _allow_host(host: str) -> str:
    """Add the address that the server listens on to ALLOWED_HOSTS. Returns it as a URL's host."""
    if host not in _ALL_INTERFACES:
        name = f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append(name)
        return name
    if not env.configured_hosts():
        # Visitors will use whatever name or address this machine has on their network.
        settings.ALLOWED_HOSTS.append("*")
    return "localhost"


def _serve_metrics(host: str, port: int) -> None:
    """On a port of their own, so that a proxy cannot make them public by mistake."""
    try:
        start_http_server(port, host)
    except (OSError, UnicodeError) as error:
        raise CannotListen(f"Cannot serve the metrics: {error}") from None


def _raise_open_file_limit() -> None:
    """Each socket counts as an open file, and the usual soft limit is 1,024."""
    if sys.platform != "win32":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))


def _tune_garbage_collector() -> None:
    """A collection pauses every socket, for a time that grows with the objects that it visits.

    So skip what was loaded at start-up, collect young objects in small batches, and visit all the
    rest only after some millions of new ones.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(4000, 1, 600)
