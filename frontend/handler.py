"""Django's ASGI handler, with what must happen before any middleware."""

import asyncio
import logging
import time
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack
from contextvars import ContextVar
from typing import IO, Any

from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase, JsonResponse

from frontend.metrics import REQUESTS
from frontend.visitors import address_of

logger = logging.getLogger(__name__)

# Each request gets a thread. With a crowd of them, the one that holds SQLite's write lock seldom
# gets to run, and the others, the writer of moves among them, time out waiting.
VIEWS_AT_ONCE = 4

_end_turn: ContextVar[Callable[[], object]] = ContextVar("end_turn", default=lambda: None)


def step_aside() -> None:
    """For a view that is about to wait for the solver: let the next request in meanwhile."""
    _end_turn.get()()


class Handler(ASGIHandler):
    def __init__(self) -> None:
        super().__init__()
        self._turn = asyncio.Semaphore(VIEWS_AT_ONCE)

    def create_request(self, scope: Mapping[str, Any], body_file: IO[bytes]) -> Any:
        try:
            return super().create_request(scope, body_file)
        except (LookupError, ValueError):
            # Such as a Content-Type parameter in an encoding that does not exist.
            body = {"code": "malformed", "message": "The request's headers cannot be read"}
            return None, JsonResponse(body, status=400)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        began_at = time.monotonic()
        response = await self._in_turn(request)
        _record(request, response.status_code, time.monotonic() - began_at)
        return response

    async def _in_turn(self, request: HttpRequest) -> HttpResponseBase:
        loop = asyncio.get_running_loop()
        # The stack releases the turn once, whether the view closes it early or not.
        async with AsyncExitStack() as turn:
            await turn.enter_async_context(self._turn)
            _end_turn.set(lambda: asyncio.run_coroutine_threadsafe(turn.aclose(), loop))
            return await super().get_response_async(request)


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
