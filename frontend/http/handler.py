"""An ASGI handler that runs each request, with all its middleware, in one call to a thread pool.

Django's handler starts a thread per request, and switches to it and back twice per middleware.
That costs more than most views do.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, suppress
from contextvars import copy_context
from functools import partial
from http import HTTPStatus
from typing import IO, Any

from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase, JsonResponse, StreamingHttpResponse

from frontend.http.metrics import REQUESTS
from games.infra import request_slots
from games.players.models import Player
from games.watching.reviews import Reviewer

logger = logging.getLogger(__name__)

# How many views run at once. With many threads, the one that holds SQLite's write lock seldom gets
# to run, and the others, including the one that stores moves, time out. So a burst of requests
# queues here, before any game's clock has started.
REQUEST_SLOTS = 3
# Pool size, including views that released their slot to wait for the solver.
_THREADS = 32
# A refusal costs CPU time too, so a client that asks again as soon as it is refused is slowed down.
_TOO_FAST_DELAY_S = 0.5

Exchange = tuple[HttpRequest | None, HttpResponseBase]


def client_ip(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def reviewer(request: HttpRequest, viewer: Player | None) -> Reviewer:
    return Reviewer(viewer, client_ip(request))


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._slots = asyncio.Semaphore(REQUEST_SLOTS)
        self._threads = ThreadPoolExecutor(_THREADS, thread_name_prefix="view")
        # All downloads take turns in one thread, so they never keep a view waiting for a slot.
        self._download_thread = ThreadPoolExecutor(1, thread_name_prefix="download")

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        began_at = time.monotonic()
        with suppress(RequestAborted), await self.read_body(receive) as body:
            disconnect = asyncio.ensure_future(receive())
            try:
                request, response = await self._respond_in_slot(scope, body, disconnect)
                if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
                    await asyncio.sleep(_TOO_FAST_DELAY_S)
                if isinstance(response, StreamingHttpResponse):
                    await self._stream(response, send, disconnect)
                else:
                    await self.send_response(response, send)
            finally:
                disconnect.cancel()
            if request is not None:
                _log_request(request, response.status_code, time.monotonic() - began_at)

    async def _respond_in_slot(
        self, scope: Mapping[str, Any], body: IO[bytes], disconnect: asyncio.Future[Any]
    ) -> Exchange:
        loop = asyncio.get_running_loop()
        # The stack releases the slot once, whether the view closes it early or not.
        async with AsyncExitStack() as slot:
            await slot.enter_async_context(self._slots)
            if disconnect.done():
                # The client has gone, so do not start a game's clock for it.
                raise RequestAborted
            request_slots.on_release.set(
                lambda: asyncio.run_coroutine_threadsafe(slot.aclose(), loop)
            )
            work = partial(copy_context().run, self._respond, scope, body)
            return await loop.run_in_executor(self._threads, work)

    def _respond(self, scope: Mapping[str, Any], body: IO[bytes]) -> Exchange:
        try:
            request = self.request_class(scope, body)
        except (LookupError, ValueError):
            # Such as a Content-Type parameter in an encoding that does not exist.
            refusal = {"code": "malformed", "message": "The request's headers cannot be read"}
            return None, JsonResponse(refusal, status=400)
        request_started.send(sender=type(self), scope=scope)
        response = self.get_response(request)
        # Either call returns the thread's database connection to the pool.
        if response.streaming:
            close_old_connections()
        else:
            response.close()
        return request, response

    async def _stream(
        self, response: StreamingHttpResponse, send: Any, disconnect: asyncio.Future[Any]
    ) -> None:
        """Make each part only when the last one has been sent. Django would make all at once."""
        loop, parts = asyncio.get_running_loop(), iter(response)

        async def parts_on_demand() -> AsyncIterator[bytes]:
            while not disconnect.done():
                part = await loop.run_in_executor(self._download_thread, _next_part, parts)
                if part is None:
                    return
                yield part
            raise RequestAborted

        response.streaming_content = parts_on_demand()
        try:
            await self.send_response(response, send)
        except RequestAborted:
            raise
        except Exception:
            # It is too late for an error page. Our server drops the connection when it sees
            # "failed", so that the client does not take half a file for a whole one.
            logger.exception("A download failed midway")
            await send({"type": "http.response.body", "failed": True})
        finally:
            self._download_thread.submit(response.close)


def _next_part(parts: Iterator[bytes]) -> bytes | None:
    try:
        return next(parts, None)
    finally:
        # A slow client must not hold a database connection.
        close_old_connections()


def _log_request(request: HttpRequest, status: int, seconds: float) -> None:
    """Log the route, not the path, which can contain a secret or a sealed daily's deal number."""
    REQUESTS.labels(status).observe(seconds)
    match = request.resolver_match
    facts = {
        "method": request.method,
        "route": match and f"/{match.route}",
        "status": status,
        "ms": round(seconds * 1000),
        "client": client_ip(request),
    }
    logger.info("request", extra={"facts": facts})
