"""An ASGI handler that runs each request, with all its middleware, in one call to a thread pool.

Django's own starts a thread per request, and switches to it and back twice per middleware. That
costs more than most views do. So this one calls Django's WSGI application instead.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, suppress
from contextvars import copy_context
from functools import partial
from http import HTTPStatus
from typing import Any, NamedTuple, TypeVar, cast

from django.conf import settings
from django.core.exceptions import RequestAborted
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.urls import Resolver404, resolve

from frontend.http.environ import wsgi_environ
from frontend.http.metrics import REQUESTS
from frontend.http.turns import Turn, Turns, Visitor
from games.infra import request_slots
from games.players.models import Player
from games.watching.reviews import Reviewer

logger = logging.getLogger(__name__)

T = TypeVar("T")

# How many views run at once. With many threads, the one that holds SQLite's write lock seldom gets
# to run, and the others, including the one that stores moves, time out. So a burst of requests
# queues here, before any game's clock has started.
REQUEST_SLOTS = 3
# Pool size, including views that released their slot to wait for the solver.
_THREADS = 32
# A refusal costs CPU time too, so a client that asks again as soon as it is refused is slowed down.
_TOO_FAST_DELAY_S = 0.5


class _Answer(NamedTuple):
    response: HttpResponse | StreamingHttpResponse
    headers: list[tuple[str, str]]
    """The response's own, and one for each of its cookies."""


def client_ip(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def reviewer(request: HttpRequest, viewer: Player | None) -> Reviewer:
    return Reviewer(viewer, client_ip(request))


class Handler:
    def __init__(self) -> None:
        self._django = get_wsgi_application()
        self._turns = Turns(REQUEST_SLOTS)
        self._threads = ThreadPoolExecutor(_THREADS, thread_name_prefix="view")

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        began_at = time.monotonic()
        with suppress(RequestAborted):
            body = await _read_body(receive)
            disconnect = asyncio.ensure_future(receive())
            try:
                response, headers = await self._respond_in_slot(scope, body, disconnect)
                if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
                    await asyncio.sleep(_TOO_FAST_DELAY_S)
                await send(_start_message(response.status_code, headers))
                if isinstance(response, StreamingHttpResponse):
                    await self._stream(_visitor(scope), response, send, disconnect)
                else:
                    await send({"type": "http.response.body", "body": response.content})
            finally:
                disconnect.cancel()
            _log_request(scope, response.status_code, time.monotonic() - began_at)

    async def _respond_in_slot(
        self, scope: Mapping[str, Any], body: bytes, disconnect: asyncio.Future[Any]
    ) -> _Answer:
        loop = asyncio.get_running_loop()
        # The stack releases the slot once, whether the view closes it early or not.
        async with AsyncExitStack() as slot:
            turn = await slot.enter_async_context(self._turns.take(_visitor(scope)))
            if disconnect.done():
                # The client has gone, so do not start a game's clock for it.
                raise RequestAborted
            request_slots.on_release.set(
                lambda: asyncio.run_coroutine_threadsafe(slot.aclose(), loop)
            )
            work = partial(copy_context().run, self._respond, scope, body)
            return await loop.run_in_executor(self._threads, _timed, turn, work)

    def _respond(self, scope: Mapping[str, Any], body: bytes) -> _Answer:
        headers: list[tuple[str, str]] = []

        def start_response(_status: str, all_headers: list[tuple[str, str]]) -> None:
            headers.extend(all_headers)

        try:
            response: Any = self._django(wsgi_environ(scope, body), cast(Any, start_response))
        except (LookupError, ValueError):
            # Such as a Content-Type parameter in an encoding that does not exist. An error in a
            # view does not get this far.
            refusal = {"code": "malformed", "message": "The request's headers cannot be read"}
            response = JsonResponse(refusal, status=400)
            headers = [*response.items()]
        # Either call returns the thread's database connection to the pool.
        if response.streaming:
            close_old_connections()
        else:
            response.close()
        return _Answer(response, headers)

    async def _stream(
        self,
        visitor: Visitor,
        response: StreamingHttpResponse,
        send: Any,
        disconnect: asyncio.Future[Any],
    ) -> None:
        """Make each part in a turn of its own, once the last one has been sent.

        Django would make all at once.
        """
        loop, next_part = asyncio.get_running_loop(), partial(_next_part, iter(response))
        try:
            while not disconnect.done():
                async with self._turns.take(visitor) as turn:
                    part = await loop.run_in_executor(self._threads, _timed, turn, next_part)
                more = part is not None
                await send({"type": "http.response.body", "body": part or b"", "more_body": more})
                if not more:
                    break
        except Exception:
            # It is too late for an error page. Our server drops the connection when it sees
            # "failed", so that the client does not take half a file for a whole one.
            logger.exception("A download failed midway")
            await send({"type": "http.response.body", "failed": True})
        finally:
            self._threads.submit(response.close)


def _timed(turn: Turn, work: Callable[[], T]) -> T:
    began = time.thread_time()
    try:
        return work()
    finally:
        turn.cpu_s = time.thread_time() - began


def _visitor(scope: Mapping[str, Any]) -> Visitor:
    credentials = (
        value for name, value in scope["headers"] if name in (b"authorization", b"cookie")
    )
    return Visitor(_address(scope), tuple(credentials))


def _address(scope: Mapping[str, Any]) -> str:
    return str((scope.get("client") or [""])[0])


async def _read_body(receive: Any) -> bytes:
    """One byte over the limit is enough for Django to refuse it. Raises `RequestAborted`."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")[: settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1 - len(body)]
        if not message.get("more_body"):
            return bytes(body)
    raise RequestAborted


def _start_message(status: int, headers: list[tuple[str, str]]) -> dict[str, Any]:
    encoded = [(name.encode("ascii"), value.encode("latin-1").strip()) for name, value in headers]
    return {"type": "http.response.start", "status": status, "headers": encoded}


def _next_part(parts: Iterator[bytes]) -> bytes | None:
    try:
        return next(parts, None)
    finally:
        # A slow client must not hold a database connection.
        close_old_connections()


def _log_request(scope: Mapping[str, Any], status: int, seconds: float) -> None:
    REQUESTS.labels(status).observe(seconds)
    if logger.isEnabledFor(logging.INFO):
        facts = {
            "method": scope["method"],
            "route": _route_of(scope["path"]),
            "status": status,
            "ms": round(seconds * 1000),
            "client": _address(scope),
        }
        logger.info("request", extra={"facts": facts})


def _route_of(path: str) -> str | None:
    """For the log, since a path can contain a secret or a sealed daily's deal number."""
    try:
        return f"/{resolve(path).route}"
    except Resolver404:
        return None
