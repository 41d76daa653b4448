"""Everything that depends on the internals of Daphne and Twisted.

`TunedServer` adds what Daphne lacks for the open internet: limits on what it buffers, a graceful
shutdown, and a cheaper way to send a frame. `check` says whether the installed versions allow it.
"""

import asyncio
import inspect
import logging
import selectors
import struct
from functools import lru_cache
from typing import Any

from autobahn.websocket import protocol as autobahn_protocol
from daphne.http_protocol import WebRequest
from daphne.server import Server, twisted_loop
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import reactor, tcp
from twisted.internet.defer import Deferred
from twisted.web.http import HTTPChannel

logger = logging.getLogger(__name__)

DRAIN_TIMEOUT_S = 10
MAX_BACKLOG_BYTES = 2**20
STALLED_DOWNLOAD_TIMEOUT_S = 300

# On Windows the event loop uses `select`, and a 513th socket would stop it. Some are kept free for
# webhooks and Redis.
_MAX_SELECTED_SOCKETS = 440
_WARN_EVERY_S = 60
_RECONNECT_CLOSE_CODE = 4503
# The first byte of a WebSocket frame: the FIN bit, and the opcode for text.
_FINAL_TEXT_FRAME = 0x81

# The undocumented names that this module uses or overrides.
_INTERNALS: dict[type, str] = {
    Server: """application_instance connections handle_reply http_factory kill_all_applications
        listen_error listen_success protocol_disconnected""",
    WebRequest: "channel content handleContentChunk process transport",
    WebSocketProtocol: "STATE_OPEN application_queue is_closed muted serverClose state",
    HTTPChannel: "requestFactory requests",
    tcp.Server: "_tempDataLen connected dataBuffer offset writeSomeData",
}


def check() -> None:
    """Raises `AttributeError` if a library no longer has something that this module needs."""
    for cls, needed in _INTERNALS.items():
        if missing := set(needed.split()) - _names_in(cls):
            raise AttributeError(f"{cls.__module__}.{cls.__name__} has no {min(missing)}")


def _names_in(cls: type) -> set[object]:
    """The class's attributes, and the instance attributes and keys that its methods mention."""
    names: set[object] = {*dir(cls)}
    for base in cls.__mro__:
        for method in filter(inspect.isfunction, vars(base).values()):
            names.update(method.__code__.co_names, method.__code__.co_consts)
    return names


class _SizeLimitedRequest(WebRequest):  # type: ignore[misc]
    """Daphne would hold a whole body in memory. One byte over the limit is enough to refuse it."""

    def handleContentChunk(self, data: bytes) -> None:
        room = settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1 - self.content.tell()
        super().handleContentChunk(data[:room])

    def process(self) -> None:
        channel = self.channel
        super().process()
        if self.transport is None:
            # After a WebSocket upgrade, break the reference cycle between request and channel.
            channel.requests.clear()


class TunedServer(Server):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # For every new socket, Autobahn pretty-prints its settings for a debug log that is off.
        autobahn_protocol.pformat = lambda _: ""  # type: ignore[attr-defined, assignment, misc]
        self._ports: list[Any] = []
        self._listen_error: str | None = None
        self._next_warning_at = 0.0

    def run(self) -> None:
        """Raises `OSError` if the server cannot listen. Daphne would only log that."""
        super().run()
        if self._listen_error:
            raise OSError(self._listen_error)

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._ports.append(port)
        build = self.http_factory.buildProtocol

        def build_with_limits(address: object) -> Any:
            if self._is_full():
                return None
            channel = build(address)
            channel.requestFactory = _SizeLimitedRequest
            return channel

        self.http_factory.buildProtocol = build_with_limits

    def _is_full(self) -> bool:
        if not issubclass(selectors.DefaultSelector, selectors.SelectSelector):
            return False
        if len({*reactor.getReaders(), *reactor.getWriters()}) < _MAX_SELECTED_SOCKETS:  # type: ignore[misc]
            return False
        if twisted_loop.time() >= self._next_warning_at:
            self._next_warning_at = twisted_loop.time() + _WARN_EVERY_S
            logger.warning(
                "New connections are refused: on this system a process holds only %d",
                _MAX_SELECTED_SOCKETS,
            )
        return True

    def listen_error(self, failure: Any) -> None:
        self._listen_error = failure.getErrorMessage()
        self.stop()

    def protocol_disconnected(self, protocol: Any) -> None:
        super().protocol_disconnected(protocol)
        if isinstance(protocol, WebSocketProtocol):
            # This Deferred's result is the socket itself. Break that reference cycle, which only
            # a full garbage collection would free.
            protocol.is_closed = Deferred()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if message["type"] == "websocket.send":
            if protocol.state == protocol.STATE_OPEN:
                _send_text(protocol.transport, message["text"])
        elif message.get("failed"):
            protocol.transport.abortConnection()
        else:
            await super().handle_reply(protocol, message)
            if message.get("more_body"):
                await _wait_for_reader(protocol.transport)

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne calls this on SIGTERM, and stops when it is done."""
        return Deferred.fromFuture(twisted_loop.create_task(self._drain()))

    async def _drain(self) -> None:
        """Answer what has already arrived, then close the sockets so that clients reconnect."""
        for port in self._ports:
            port.stopListening()
        deadline = twisted_loop.time() + DRAIN_TIMEOUT_S
        while (running := self._running_tasks()) and twisted_loop.time() < deadline:
            for protocol, task in running.items():
                if isinstance(protocol, WebSocketProtocol) and not protocol.muted:
                    _close_when_done(protocol, task)
            await asyncio.wait(running.values(), timeout=0.1)
        for task in running.values():
            task.cancel()
        # Give the last frames and responses time to be sent.
        await asyncio.sleep(0.1)

    def _running_tasks(self) -> dict[Any, asyncio.Task[None]]:
        return {
            protocol: task
            for protocol, details in self.connections.items()
            if (task := details.get("application_instance")) and not task.done()
        }


def _close_when_done(socket: WebSocketProtocol, task: asyncio.Task[None]) -> None:
    socket.muted = True
    disconnect = {"type": "websocket.disconnect", "code": _RECONNECT_CLOSE_CODE}
    socket.application_queue.put_nowait(disconnect)
    task.add_done_callback(lambda _: socket.serverClose(_RECONNECT_CLOSE_CODE))


async def _wait_for_reader(transport: Any) -> None:
    """Daphne would buffer a whole download for a client that reads slowly."""
    deadline = twisted_loop.time() + STALLED_DOWNLOAD_TIMEOUT_S
    while transport.connected and _backlog(transport) > MAX_BACKLOG_BYTES:
        if twisted_loop.time() > deadline:
            transport.abortConnection()
        await asyncio.sleep(0.05)


def _backlog(transport: Any) -> int:
    """The bytes that Twisted has buffered, and the socket has not taken yet."""
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


def _send_text(transport: Any, text: str) -> None:
    """Write a frame straight to the socket, and buffer only what the socket does not take.

    Twisted buffers every write and asks the event loop when it may send, which costs three times
    as much as the sending. It would also buffer without limit for a client that never reads.
    """
    frame = _frame(text)
    backlog = _backlog(transport)
    if backlog > MAX_BACKLOG_BYTES:
        # A close frame would only wait behind the rest.
        transport.abortConnection()
    elif transport.connected:
        sent = 0 if backlog else transport.writeSomeData(frame)
        # An error is returned, not raised. Twisted handles it when its own write fails too.
        if rest := frame[sent:] if isinstance(sent, int) else frame:
            transport.write(rest)


@lru_cache(maxsize=2)
def _frame(text: str) -> bytes:
    """Cached because all of a game's spectators get the same frame."""
    payload = text.encode()
    if (size := len(payload)) < 126:
        return struct.pack("!BB", _FINAL_TEXT_FRAME, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", _FINAL_TEXT_FRAME, 126, size) + payload
    return struct.pack("!BBQ", _FINAL_TEXT_FRAME, 127, size) + payload
