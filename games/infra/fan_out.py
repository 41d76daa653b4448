"""Sending to many sockets without keeping the event loop from the players' moves."""

import asyncio
from collections.abc import Awaitable, Iterable

# About half a millisecond of work.
_SENDS_PER_TURN = 10


async def fan_out(sends: Iterable[Awaitable[None]]) -> None:
    """Await each send in order, and let other tasks run after every few.

    Pass a generator. It can then check, right before each send, that the socket is still there.
    """
    for count, send in enumerate(sends, 1):
        await send
        if count % _SENDS_PER_TURN == 0:
            await asyncio.sleep(0)
