"""One WebSocket, served directly over ASGI.

Channels' consumers switch to the shared database thread before every message, which doubles the
cost of a move and lets one slow query stall every socket.
"""

import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

import orjson
from autobahn.exception import Disconnected
from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils import translation

from frontend.http.metrics import REFUSED_FRAMES
from games.log.fields import parse_object
from games.players.models import Player
from games.refusal import Malformed, Refusal, ngettext_lazy

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

MAX_FRAME_BYTES = 8 * 1024
FRAMES_PER_SECOND = 30
BURST = 300
# The socket is closed once it has sent this many frames over the rate limit.
MAX_EXCESS_FRAMES = 1000

# Daphne allows only 1000 and 3000-4999. These are 4000 plus the HTTP statuses.
_CLOSE_CODES = {
    "unauthorized": 4401,
    "suspended": 4403,
    "read_only": 4403,
    "not_found": 4404,
    "too_fast": 4429,
    "unavailable": 4503,
}

_IGNORE_DISCONNECT = suppress(Disconnected, OSError)


def encode(frame: Mapping[str, object]) -> str:
    return orjson.dumps(frame).decode()


class Connection:
    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self.scope = scope
        self.address: str = (scope.get("client") or [""])[0]
        self.viewer: Player | None = None
        self._closing = False
        self._receive = receive
        self._asgi_send = send
        self._allowance = float(BURST)
        self._excess = 0
        self._counted_at = time.monotonic()

    def headers(self) -> dict[str, str]:
        """The handshake's headers, by their names in lower case."""
        return {name.decode(): value.decode("latin-1") for name, value in self.scope["headers"]}

    @cached_property
    def language(self) -> str:
        """Chosen from the handshake as for a page, but only when there is a text to translate."""
        headers, request = self.headers(), HttpRequest()
        request.COOKIES = parse_cookie(headers.get("cookie", ""))
        request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
        return translation.get_language_from_request(request)

    async def accept(self) -> None:
        await self._receive()
        await self._send({"type": "websocket.accept"})

    async def frames(self) -> AsyncIterator[tuple[dict[str, Any], Refusal | None]]:
        """Each incoming frame (empty if it is unreadable), with its refusal if there is one."""
        while (message := await self._receive())["type"] == "websocket.receive":
            if self._closing:
                continue
            frame: dict[str, Any] = {}
            refusal = None if self._within_rate() else _too_fast()
            if self._excess > MAX_EXCESS_FRAMES:
                await self.close_with(_too_fast())
                continue
            try:
                frame = _parse(message.get("text"))
            except Malformed as error:
                refusal = refusal or error
            yield frame, refusal

    def charge(self, frames: int) -> None:
        """Count an expensive request as this many extra frames toward the rate limit."""
        self._allowance -= frames

    async def send(self, text: str) -> None:
        await self._send({"type": "websocket.send", "text": text})

    async def refuse(
        self, refusal: Refusal, command_id: str | None = None, seq: int | None = None
    ) -> None:
        REFUSED_FRAMES.labels(refusal.code).inc()
        # This may run in a task that serves many sockets, so the language is set for each message.
        with translation.override(self.language):
            why = {"code": refusal.code, "message": refusal.worded(translation)}
        await self.send(encode({"type": "refused", "id": command_id, **why, "seq": seq}))

    async def close_with(self, refusal: Refusal) -> None:
        """A browser cannot read why a handshake failed, so say why on an open socket."""
        self._closing = True
        await self.refuse(refusal)
        await self._send({"type": "websocket.close", "code": _CLOSE_CODES.get(refusal.code, 4400)})

    async def _send(self, message: Mapping[str, Any]) -> None:
        # This may run in another socket's task, which must not fail because this client has left.
        with _IGNORE_DISCONNECT:
            await self._asgi_send(message)

    def _within_rate(self) -> bool:
        now = time.monotonic()
        self._allowance = min(BURST, self._allowance + (now - self._counted_at) * FRAMES_PER_SECOND)
        self._counted_at = now
        if self._allowance < 1 and settings.FREECELL_RATE_LIMITS:
            self._excess += 1
            return False
        if self._allowance == BURST:
            self._excess = 0
        self._allowance -= 1
        return True


def _parse(text: str | None) -> dict[str, Any]:
    if text is None:
        raise Malformed("Send JSON in a text frame, not a binary one")
    if len(text.encode()) > MAX_FRAME_BYTES:
        raise Malformed(f"A frame can be at most {MAX_FRAME_BYTES // 1024} KiB")
    return parse_object(text)


def _too_fast() -> Refusal:
    return Refusal(
        "too_fast",
        ngettext_lazy(
            "More than %(count)d command per second — wait, then sync",
            "More than %(count)d commands per second — wait, then sync",
            "count",
        ),
        count=FRAMES_PER_SECOND,
    )
