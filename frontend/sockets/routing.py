"""How a feature declares its sockets."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple


class SocketRoute(NamedTuple):
    path: str
    """Under /ws/v1/. `serve` gets the connection, and the path's parameters by name."""
    serve: Callable[..., Awaitable[None]]
    loops: Sequence[Callable[[], Awaitable[None]]] = ()
    """What has to run for as long as the server does."""
    anonymous: bool = False
    """It has no use for its viewer, so none is looked up unless the site is members-only."""
