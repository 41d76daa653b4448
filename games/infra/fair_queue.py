"""A bounded queue in which addresses take turns, and so do the players at one address."""

from collections import Counter
from itertools import count
from threading import Lock
from typing import Generic, NamedTuple, TypeVar

from games.refusal import Refusal, gettext_noop

Item = TypeVar("Item")

# A hint and the winnable check, or a review and a verdict.
JOBS_PER_PLAYER = 2


class Requester(NamedTuple):
    """Who a job is for. All the visitors without a player at one address count as one player."""

    address: str
    player_id: str | None

    def shares(self) -> tuple[str, str]:
        return f"address {self.address}", f"player {self.player_id or self.address}"


SITE = Requester("", "")
"""The site's own work. It takes turns with the others, but may fill the whole queue."""


class FairQueue(Generic[Item]):
    """An item takes up room from `add` until `finish`. Thread-safe."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._lock = Lock()
        self._waiting: list[tuple[Requester, Item]] = []
        self._size = 0
        self._held = Counter[str]()
        self._last_turn: dict[str, int] = {}
        self._turns = count()

    def add(self, requester: Requester, item: Item) -> None:
        """Raises an `unavailable` refusal if the queue or the requester's share of it is full."""
        with self._lock:
            self._require_room(requester)
            self._waiting.append((requester, item))
            self._size += 1
            for share in requester.shares():
                self._held[share] += 1
                self._last_turn.setdefault(share, next(self._turns))

    def take(self) -> tuple[Requester, Item]:
        """Call it once for each `add`."""
        with self._lock:
            turns = [[self._last_turn[key] for key in who.shares()] for who, _ in self._waiting]
            return self._waiting.pop(turns.index(min(turns)))

    def finish(self, requester: Requester) -> None:
        with self._lock:
            self._size -= 1
            for share in requester.shares():
                self._held[share] -= 1
                self._last_turn[share] = next(self._turns)
                if not self._held[share]:
                    del self._held[share], self._last_turn[share]

    def _require_room(self, requester: Requester) -> None:
        at_address, of_player = (self._held[share] for share in requester.shares())
        if requester != SITE and of_player >= JOBS_PER_PLAYER:
            raise Refusal(
                "unavailable",
                gettext_noop("The solver is busy with your other requests — try again in a moment"),
            )
        if self._size >= self._capacity or (requester != SITE and 2 * at_address >= self._capacity):
            raise Refusal("unavailable", gettext_noop("The solver is busy — try again in a moment"))
