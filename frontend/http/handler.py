"""Django's ASGI handler, with one visit to a thread for each request.

Django's own starts a thread for each request, and goes there and back twice for each middleware.
That costs more than most views do.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, suppress
from contextvars import ContextVar, copy_context
from functools import partial
from typing import IO, Any

from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.db import close_old_connections, connection
from django.http import HttpRequest, HttpResponseBase, JsonResponse

from frontend.auth.sessions import address_of
from frontend.http.metrics import REQUESTS

logger = logging.getLogger(__name__)

# With a crowd of threads, the one that holds SQLite's write lock seldom gets to run, and the
# others, the writer of moves among them, time out waiting. So a rush waits here, off the clock.
REQUEST_SLOTS = 3
# With those that have stepped aside.
_THREADS = 32

Exchange = tuple[HttpRequest | None, HttpResponseBase]

_end_turn: ContextVar[Callable[[], object]] = ContextVar("end_turn", default=lambda: None)


def release_request_slot() -> None:
    """For a view that is about to wait for the solver: let the next request in meanwhile."""
    _end_turn.get()()
    if not connection.in_atomic_block:
        # The pool has few, and moves need theirs.
        close_old_connections()


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._turn = asyncio.Semaphore(REQUEST_SLOTS)
        self._threads = ThreadPoolExecutor(_THREADS, thread_name_prefix="view")

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        began_at = time.monotonic()
        with suppress(RequestAborted), await self.read_body(receive) as body:
            request, response = await self._in_turn(scope, body, receive)
            await self.send_response(response, send)
            if request is not None:
                _record(request, response.status_code, time.monotonic() - began_at)

    async def _in_turn(self, scope: Mapping[str, Any], body: IO[bytes], receive: Any) -> Exchange:
        loop, hang_up = asyncio.get_running_loop(), asyncio.ensure_future(receive())
        # The stack releases the turn once, whether the view closes it early or not.
        async with AsyncExitStack() as turn:
            turn.callback(hang_up.cancel)
            await turn.enter_async_context(self._turn)
            if hang_up.done():
                # Nobody waits for the answer, so no clock is to start.
                raise RequestAborted
            _end_turn.set(lambda: asyncio.run_coroutine_threadsafe(turn.aclose(), loop))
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
        # Which gives this thread's database connection back.
        response.close()
        return request, response


def _record(request: HttpRequest, status: int, seconds: float) -> None:
    """The route and not the path, which can hold a secret, or the deal of a sealed daily."""
    REQUESTS.labels(status).observe(seconds)
    match = request.resolver_match
    facts = {
        "method": request.method,
        "route": match and f"/{match.route}",
        "status": status,
        "ms": round(seconds * 1000),
        "client": address_of(request),
    }
    logger.info("request", extra={"facts": facts})
