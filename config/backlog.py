"""Dropping a client that reads too slowly. Daphne alone would buffer for it without bound."""

from typing import Any

MAX_BACKLOG_BYTES = 2**20


class Backlog:
    """Counts what is sent to a socket while its buffers are full.

    It stands in as the transport's producer, which Twisted tells when they fill and drain.
    """

    def __init__(self, transport: Any) -> None:
        self._transport = transport
        self._waiting: int | None = None
        # The HTTP channel that the socket began as is still registered.
        transport.unregisterProducer()
        transport.registerProducer(self, True)

    def admits(self, size: int) -> bool:
        """If not, the connection has been cut: a closing frame would only queue up too."""
        if self._waiting is None:
            return True
        if self._waiting > MAX_BACKLOG_BYTES:
            self._transport.abortConnection()
            return False
        self._waiting += size
        return True

    def pauseProducing(self) -> None:
        self._waiting = self._waiting or 0

    def resumeProducing(self) -> None:
        self._waiting = None

    def stopProducing(self) -> None:
        """The connection has closed, which Daphne deals with."""
