"""Three ways of searching. `run` expands so many positions, and can be called again to go on."""

from typing import Final

from games.solver.kernel.bounds import LowerBound
from games.solver.kernel.estimates import Estimator, Repetition
from games.solver.kernel.moves import Moves
from games.solver.kernel.positions import CARDS, Position
from games.solver.kernel.tables import Queue, Table
from games.solver.weights import Weights

# A position takes about 90 bytes. This stays just short of a size at which a table doubles.
MAX_POSITIONS: Final = 4_190_000


class BestFirst:
    """Always expands the position that looks best, and never one of those in `dead`."""

    seen: Table
    expanded: int
    win: int
    """The won position's number in `seen`, or 0 if there is none yet."""

    _position: Position
    _moves: Moves
    _estimator: Estimator
    _repetition: Repetition
    _dead: Table
    _waiting: Queue

    def __init__(self, moves: Moves, weights: Weights, dead: Table) -> None:
        self._position, self._moves, self._dead = moves.position, moves, dead
        self._estimator = Estimator(moves.position, weights)
        self._repetition = Repetition(weights)
        self.seen, self._waiting = Table(), Queue()
        self.expanded = self.win = 0
        self.seen.add(self._position, 0, 0)
        self._waiting.push(0, 0)

    def is_exhausted(self) -> bool:
        """Whether `seen` holds all that the moves can reach, and no win."""
        return not self.win and not self._waiting.size

    def is_over(self) -> bool:
        return self.win != 0 or not self._waiting.size or self.seen.size > MAX_POSITIONS

    def run(self, budget: int) -> None:
        for _ in range(budget):
            if self.is_over():
                return
            self._expand(self._waiting.pop())

    def add_seen_to_dead(self) -> None:
        """Only an exhausted search over every move proves them lost."""
        for index in range(self.seen.size):
            self.seen.load(index, self._position)
            self._dead.add(self._position, 0, 0)

    def _expand(self, parent: int) -> None:
        position: Position = self._position
        moves: Moves = self._moves
        seen: Table = self.seen
        self.expanded += 1
        seen.load(parent, position)
        self._estimator.prepare()
        for number in range(moves.generate()):
            step = moves.play(number)
            if not self._dead.has(position) and seen.add(position, parent, step):
                if position.is_won():
                    self.win = seen.size - 1
                    return
                estimate = self._estimator.estimate(moves.changed)
                self._waiting.push(seen.size - 1, estimate + self._repetition.count(position, step))
            moves.undo()


class Beam:
    """Goes a move at a time, and expands only the `width` best positions. It finds short lines."""

    seen: Table
    """Only the positions that were expanded, and the win."""
    expanded: int
    win: int

    _position: Position
    _moves: Moves
    _estimator: Estimator
    _bound: LowerBound
    _needed_move: int
    _width: int
    _moves_left: int
    _left_in_level: int
    _level: Table
    """The positions after so many moves. Their parents are in `seen`."""
    _waiting: Queue
    _next_level: Table
    _next_waiting: Queue

    def __init__(
        self, moves: Moves, weights: Weights, needed_move: int, width: int, max_moves: int
    ) -> None:
        """`needed_move` is what each move of the lower bound adds to the estimate."""
        self._position, self._moves = moves.position, moves
        self._estimator = Estimator(moves.position, weights)
        self._bound, self._needed_move = LowerBound(moves.position), needed_move
        self._width, self._moves_left = width, max_moves
        self.seen, self._level, self._next_level = Table(), Table(), Table()
        self._waiting, self._next_waiting = Queue(), Queue()
        self.expanded = self.win = 0
        self._level.add(self._position, 0, 0)
        self._waiting.push(0, 0)
        self._left_in_level = 1

    def is_over(self) -> bool:
        return self.win != 0 or self._moves_left <= 0 or not self._waiting.size

    def run(self, budget: int) -> None:
        stop = self.expanded + budget
        while self.expanded < stop and not self.is_over():
            index = self._waiting.pop()
            self._level.load(index, self._position)
            if self.seen.add(self._position, self._level.parent(index), self._level.step(index)):
                self._left_in_level -= 1
                self._expand(self.seen.size - 1)
            if self._left_in_level <= 0 or not self._waiting.size:
                self._start_next_level()

    def _expand(self, parent: int) -> None:
        position: Position = self._position
        moves: Moves = self._moves
        following: Table = self._next_level
        self.expanded += 1
        self._estimator.prepare()
        self._bound.prepare()
        for number in range(moves.generate()):
            step = moves.play(number)
            if position.is_won():
                self.seen.add(position, parent, step)
                self.win = self.seen.size - 1
                return
            needed = self._bound.moves_needed(moves.changed, self._moves_left)
            if needed < self._moves_left and following.add(position, parent, step):
                estimate = self._estimator.estimate(moves.changed) + self._needed_move * needed
                self._next_waiting.push(following.size - 1, estimate)
            moves.undo()

    def _start_next_level(self) -> None:
        self._level, self._next_level = self._next_level, self._level
        self._waiting, self._next_waiting = self._next_waiting, Queue()
        self._next_level.clear()
        self._left_in_level = self._width
        self._moves_left -= 1


class Deepening:
    """Looks for a win of `fewest` moves and, once it has ruled that out, for one of a move more.

    Each round is a breadth-first search that drops what the lower bound shows to be too slow.
    """

    seen: Table
    """The positions of this round, in the order of their depth."""
    expanded: int
    win: int
    fewest: int
    """No win has fewer moves."""

    _position: Position
    _moves: Moves
    _bound: LowerBound
    _max_moves: int
    _next: int
    _depth: int
    _end_of_depth: int

    def __init__(self, moves: Moves, max_moves: int) -> None:
        self._position, self._moves, self._max_moves = moves.position, moves, max_moves
        self._bound = LowerBound(moves.position)
        self.seen = Table()
        self.expanded = self.win = 0
        self.fewest = self._bound.moves_needed(0, CARDS)
        self._start_round()

    def limit_to(self, max_moves: int) -> None:
        self._max_moves = max_moves

    def is_over(self) -> bool:
        return self.win != 0 or self.fewest > self._max_moves or self.seen.size > MAX_POSITIONS

    def run(self, budget: int) -> None:
        for _ in range(budget):
            if self.is_over():
                return
            if self._next == self._end_of_depth:
                self._depth, self._end_of_depth = self._depth + 1, self.seen.size
            self._expand(self._next)
            self._next += 1
            if self._next == self.seen.size:
                self.fewest += 1
                self.seen.load(0, self._position)
                self._start_round()

    def _start_round(self) -> None:
        self.seen.clear()
        self.seen.add(self._position, 0, 0)
        self._next = self._depth = 0
        self._end_of_depth = 1

    def _expand(self, parent: int) -> None:
        position: Position = self._position
        moves: Moves = self._moves
        seen: Table = self.seen
        self.expanded += 1
        seen.load(parent, position)
        self._bound.prepare()
        moves_left = self.fewest - self._depth
        for number in range(moves.generate()):
            step = moves.play(number)
            if self._bound.moves_needed(moves.changed, moves_left) < moves_left:
                seen.add(position, parent, step)
                if position.is_won():
                    self.win = seen.size - 1
                    return
            moves.undo()
