"""Who runs next, when more requests have arrived than may run at once."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from typing import NamedTuple


class Visitor(NamedTuple):
    address: str
    credentials: Hashable
    """They tell apart the people at one address. Anyone can invent more of them."""


class Turns:
    """Addresses take turns at the slots, and so do the visitors at one address.

    A visitor holds one slot at most, and an address all but one. So however many requests one of
    them sends, another finds a slot free.
    """

    def __init__(self, slots: int) -> None:
        self._slots = slots
        self._running: set[Visitor] = set()
        # At both levels, whoever had the last turn comes last.
        self._waiting: dict[str, dict[Visitor, deque[asyncio.Future[None]]]] = {}

    @asynccontextmanager
    async def take(self, visitor: Visitor) -> AsyncIterator[None]:
        turn: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(visitor.address, {}).setdefault(visitor, deque()).append(turn)
        self._fill_slots()
        try:
            await turn
            yield
        finally:
            if not turn.cancelled():
                self._running.remove(visitor)
                self._fill_slots()

    def _fill_slots(self) -> None:
        while len(self._running) < self._slots and (visitor := self._next_visitor()):
            at_address = self._waiting.pop(visitor.address)
            turns = at_address.pop(visitor)
            if not (turn := turns.popleft()).cancelled():
                turn.set_result(None)
                self._running.add(visitor)
            if turns:
                at_address[visitor] = turns
            if at_address:
                self._waiting[visitor.address] = at_address

    def _next_visitor(self) -> Visitor | None:
        held = Counter(visitor.address for visitor in self._running)
        for address, visitors in self._waiting.items():
            for visitor in visitors if held[address] < self._slots - 1 else ():
                if visitor not in self._running:
                    return visitor
        return None
