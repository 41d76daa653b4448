"""Who runs next, when more requests have arrived than may run at once."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

# Running views share one interpreter, and each slows the others. So while others are around, a
# visitor gets only a share of the CPU, once they have used up what loading a few pages takes.
_CPU_SHARE = 1 / 3
_BURST_S = 0.75
_AROUND_FOR_S = 2
_LONGEST_REST_S = 1


class Visitor(NamedTuple):
    address: str
    credentials: Hashable
    """They tell apart the people at one address. Anyone can invent more of them."""


@dataclass
class Turn:
    cpu_s: float = 0
    """What it has cost. Whoever takes the turn sets it."""


class Turns:
    """Addresses take turns at the slots, and so do the visitors at one address.

    A visitor holds one slot at most, and an address all but one. So however many requests one of
    them sends, another finds a slot free.
    """

    def __init__(self, slots: int) -> None:
        self._slots = slots
        self._running: set[Visitor] = set()
        self._resting: set[Visitor] = set()
        # Of those who are around: when their share will have covered their turns so far.
        self._paid_up_at: dict[Visitor, float] = {}
        # At both levels, whoever had the last turn comes last.
        self._waiting: dict[str, dict[Visitor, deque[asyncio.Future[None]]]] = {}

    @asynccontextmanager
    async def take(self, visitor: Visitor) -> AsyncIterator[Turn]:
        turn, start = Turn(), asyncio.get_running_loop().create_future()
        self._waiting.setdefault(visitor.address, {}).setdefault(visitor, deque()).append(start)
        self._fill_slots()
        try:
            await start
            yield turn
        finally:
            if not start.cancelled():
                self._running.remove(visitor)
                self._charge(visitor, turn.cpu_s)
                self._fill_slots()

    def _charge(self, visitor: Visitor, cpu_s: float) -> None:
        loop, paid_up_at = asyncio.get_running_loop(), self._paid_up_at
        now = loop.time()
        until = max(paid_up_at.pop(visitor, 0), now - cpu_s) + cpu_s / _CPU_SHARE
        for gone in list(takewhile(lambda one: paid_up_at[one] < now - _AROUND_FOR_S, paid_up_at)):
            del paid_up_at[gone]
        longest_rest_s = _LONGEST_REST_S if paid_up_at or self._running else 0
        paid_up_at[visitor] = min(until, now + _BURST_S + longest_rest_s)
        if (rest_s := min(until - now - _BURST_S, longest_rest_s)) > 0:
            self._resting.add(visitor)
            loop.call_later(rest_s, self._end_rest, visitor)

    def _end_rest(self, visitor: Visitor) -> None:
        self._resting.remove(visitor)
        self._fill_slots()

    def _fill_slots(self) -> None:
        while len(self._running) < self._slots and (visitor := self._next_visitor()):
            at_address = self._waiting.pop(visitor.address)
            starts = at_address.pop(visitor)
            if not (start := starts.popleft()).cancelled():
                start.set_result(None)
                self._running.add(visitor)
            if starts:
                at_address[visitor] = starts
            if at_address:
                self._waiting[visitor.address] = at_address

    def _next_visitor(self) -> Visitor | None:
        held = Counter(visitor.address for visitor in self._running)
        for address, visitors in self._waiting.items():
            for visitor in visitors if held[address] < self._slots - 1 else ():
                if visitor not in self._running and visitor not in self._resting:
                    return visitor
        return None
