"""The positions that a search has seen, and the queue of those that it has yet to expand."""

from typing import Final

from games.solver.kernel.arrays import Ints, doubled, zeros
from games.solver.kernel.positions import CODES, HASH_WORD, KEY_WORDS, Position

# A record is a key, and then a link to the position before. It fills one cache line.
_RECORD_WORDS: Final = KEY_WORDS + 1
_STEPS: Final = CODES * CODES
_FIRST_CAPACITY: Final = 256
_INDEXES: Final = 1 << 30


class Table:
    """A set of positions, numbered from 0 in the order added.

    It compares whole keys, so two positions with one hash cannot spoil a proof.
    """

    size: int
    _records: Ints
    _slots: Ints
    """A hash table, at most half full. A slot has a position's number plus one, and above that the
    high bits of its hash, which rule out most other positions without a look at the record."""

    def __init__(self) -> None:
        self.size = 0
        self._records = zeros(_FIRST_CAPACITY * _RECORD_WORDS)
        self._slots = zeros(2 * _FIRST_CAPACITY)

    def has(self, position: Position) -> bool:
        return self.size > 0 and self._slots[self._find_slot(position)] != 0

    def add(self, position: Position, parent: int, step: int) -> bool:
        """Returns whether the position is new. `step` led to it from the position `parent`."""
        slot = self._find_slot(position)
        if self._slots[slot]:
            return False
        start = self.size * _RECORD_WORDS
        for word in range(KEY_WORDS):
            self._records[start + word] = position.key[word]
        self._records[start + KEY_WORDS] = parent * _STEPS + step
        self.size += 1
        self._slots[slot] = position.key[HASH_WORD] & -_INDEXES | self.size
        if 2 * self.size == len(self._slots):
            self._grow()
        return True

    def load(self, index: int, position: Position) -> None:
        for word in range(KEY_WORDS):
            position.key[word] = self._records[index * _RECORD_WORDS + word]
        position.unpack_key()

    def parent(self, index: int) -> int:
        return self._records[index * _RECORD_WORDS + KEY_WORDS] // _STEPS

    def step(self, index: int) -> int:
        return self._records[index * _RECORD_WORDS + KEY_WORDS] % _STEPS

    def path(self, index: int) -> list[int]:
        """The steps from position 0."""
        steps: list[int] = []
        while index:
            steps.append(self.step(index))
            index = self.parent(index)
        return steps[::-1]

    def clear(self) -> None:
        self.size = 0
        self._slots = zeros(len(self._slots))

    def _find_slot(self, position: Position) -> int:
        """The position's slot, or the free one that it would take."""
        mask = len(self._slots) - 1
        slot = position.key[HASH_WORD] & mask
        while self._slots[slot]:
            if self._slots[slot] ^ position.key[HASH_WORD] < _INDEXES:
                start = (self._slots[slot] % _INDEXES - 1) * _RECORD_WORDS
                difference = 0
                for word in range(HASH_WORD):
                    difference |= self._records[start + word] ^ position.key[word]
                if not difference:
                    break
            slot = (slot + 1) & mask
        return slot

    def _grow(self) -> None:
        self._records = doubled(self._records)
        self._slots = zeros(2 * len(self._slots))
        mask = len(self._slots) - 1
        for index in range(self.size):
            hashed = self._records[index * _RECORD_WORDS + HASH_WORD]
            slot = hashed & mask
            while self._slots[slot]:
                slot = (slot + 1) & mask
            self._slots[slot] = hashed & -_INDEXES | index + 1


class Queue:
    """Positions' numbers, with the lowest estimate first, and of equals the newest."""

    size: int
    _heap: Ints

    def __init__(self) -> None:
        self.size = 0
        self._heap = zeros(_FIRST_CAPACITY)

    def push(self, index: int, estimate: int) -> None:
        if self.size == len(self._heap):
            self._heap = doubled(self._heap)
        entry, at = estimate * _INDEXES - index, self.size
        self.size += 1
        while at and self._heap[(at - 1) // 2] > entry:
            self._heap[at] = self._heap[(at - 1) // 2]
            at = (at - 1) // 2
        self._heap[at] = entry

    def pop(self) -> int:
        self.size -= 1
        first, last = self._heap[0], self._heap[self.size]
        at, child = 0, 1
        while child < self.size:
            child += self._heap[child + 1] < self._heap[child]
            if last <= self._heap[child]:
                break
            self._heap[at] = self._heap[child]
            at, child = child, 2 * child + 1
        self._heap[at] = last
        return -first & (_INDEXES - 1)
