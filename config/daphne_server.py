"""Daphne, with what it lacks for the open internet: bounds on memory, and a drain at the end."""

import asyncio
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.server import Server, twisted_loop
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet.defer import Deferred

from config.outlet import send_text

DRAIN_S = 10
_COME_BACK = 4503


class _BoundedRequest(WebRequest):  # type: ignore[misc]
    """Daphne would hold all of a body in memory. One byte too many is enough to refuse it."""

    def handleContentChunk(self, data: bytes) -> None:
        room = settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1 - self.content.tell()
        super().handleContentChunk(data[:room])

    def process(self) -> None:
        channel = self.channel
        super().process()
        if self.transport is None:
            # It has become a socket, and would hang on in a cycle with its channel.
            channel.requests.clear()


class ArenaServer(Server):  # type: ignore[misc]
    failure: str | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._ports: list[Any] = []

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._ports.append(port)
        build = self.http_factory.buildProtocol

        def build_bounded(address: object) -> Any:
            channel = build(address)
            channel.requestFactory = _BoundedRequest
            return channel

        self.http_factory.buildProtocol = build_bounded

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.getErrorMessage()
        self.stop()

    def protocol_disconnected(self, protocol: Any) -> None:
        super().protocol_disconnected(protocol)
        if isinstance(protocol, WebSocketProtocol):
            # Its result is the socket: a cycle that only a rare full collection would free.
            protocol.is_closed = Deferred()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if message["type"] != "websocket.send":
            await super().handle_reply(protocol, message)
        elif protocol.state == protocol.STATE_OPEN:
            send_text(protocol.transport, message["text"])

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne calls this on SIGTERM, and stops when it is done."""
        return Deferred.fromFuture(twisted_loop.create_task(self._drain()))

    async def _drain(self) -> None:
        """What has arrived is answered. Then sockets are closed, and their clients reconnect."""
        for port in self._ports:
            port.stopListening()
        deadline = twisted_loop.time() + DRAIN_S
        while (running := self._running()) and twisted_loop.time() < deadline:
            for protocol, task in running.items():
                if isinstance(protocol, WebSocketProtocol) and not protocol.muted:
                    _wind_down(protocol, task)
            await asyncio.wait(running.values(), timeout=0.1)
        for task in running.values():
            task.cancel()
        # For the last frames and answers to leave.
        await asyncio.sleep(0.1)

    def _running(self) -> dict[Any, asyncio.Task[None]]:
        return {
            protocol: task
            for protocol, details in self.connections.items()
            if (task := details.get("application_instance")) and not task.done()
        }


def _wind_down(socket: WebSocketProtocol, task: asyncio.Task[None]) -> None:
    socket.muted = True
    socket.application_queue.put_nowait({"type": "websocket.disconnect", "code": _COME_BACK})
    task.add_done_callback(lambda _: socket.serverClose(_COME_BACK))
