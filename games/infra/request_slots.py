"""Letting another request run while this one waits. Only a few views run at once."""

from collections.abc import Callable
from contextvars import ContextVar

from django.db import close_old_connections, connection

on_release: ContextVar[Callable[[], object] | None] = ContextVar("on_release", default=None)
"""The request handler sets it. Outside a request there is no slot to release."""


def release_request_slot() -> None:
    """Let the next request run. Call it before a long wait; the solver's pools do so themselves."""
    if (release := on_release.get()) is None:
        return
    release()
    if not connection.in_atomic_block:
        # The database's connection pool is small, and moves must not wait for a connection.
        close_old_connections()
