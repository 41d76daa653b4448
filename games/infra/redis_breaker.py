"""A circuit breaker, without which a Redis that hangs would cost every call its timeout."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import redis

_PAUSE_S = 5


class Breaker:
    """After a call has failed, further calls fail at once, except for one every few seconds."""

    def __init__(self) -> None:
        self._next_try_at: float | None = None

    @contextmanager
    def call(self) -> Iterator[None]:
        """Wraps a use of Redis. Raises `redis.ConnectionError` in place of one that is skipped."""
        if (next_try_at := self._next_try_at) is not None:
            if time.monotonic() < next_try_at:
                raise redis.ConnectionError("Redis failed a moment ago")
            # The other threads keep skipping while this one finds out.
            self._pause()
        try:
            yield
        except (redis.ConnectionError, redis.TimeoutError):
            self._pause()
            raise
        self._next_try_at = None

    def _pause(self) -> None:
        self._next_try_at = time.monotonic() + _PAUSE_S


class CacheClient(redis.Redis):
    """The cache's client. Each thread has its own, and those of one pool share a breaker."""

    def execute_command(self, *args: Any, **options: Any) -> Any:
        with _breaker_of(self.connection_pool).call():
            return super().execute_command(*args, **options)  # type: ignore[no-untyped-call]


@cache
def _breaker_of(pool: redis.ConnectionPool) -> Breaker:
    return Breaker()
