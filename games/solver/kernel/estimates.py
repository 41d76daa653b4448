"""How far a position seems to be from a win. This orders a search, and cannot change a verdict."""

from math import isqrt
from typing import Final

from games.solver.kernel.arrays import Ints, zeros
from games.solver.kernel.positions import (
    CARDS,
    CODES,
    KING,
    ONE_RANK,
    PILE_SIZE,
    SUITS,
    Position,
    bit,
)
from games.solver.weights import Weights

_RANKS_TOLD_APART: Final = 8


class Estimator:
    """A move changes few piles, so `prepare` measures them all and `estimate` only those."""

    position: Position
    _card: int
    _cell: int
    _column: int
    _cramped: int
    _run: int
    _run_rank: int
    _blocking_run: int
    _low_base: int
    _cover: int
    _lowest_cover: int
    _movable_run: int
    _mixed: Ints
    """By the number of runs in a column that do not fit where they lie."""

    _costs: Ints
    """By pile, as `prepare` found it."""
    _runs: Ints
    """By pile: the bit of the card that starts its top run."""
    _measured_run: int
    """The same, for the pile that was measured last."""

    def __init__(self, position: Position, weights: Weights) -> None:
        self.position = position
        self._card, self._cell, self._column = weights.card, weights.cell, weights.column
        self._cramped, self._low_base = weights.cramped, weights.low_base
        self._run, self._run_rank = weights.run, weights.run_rank
        self._blocking_run, self._movable_run = weights.blocking_run, weights.movable_run
        self._cover, self._lowest_cover = weights.cover, weights.lowest_cover
        self._mixed, square = zeros(CARDS), weights.mixed**2
        for misfits in range(CARDS):
            self._mixed[misfits] = isqrt(square * misfits)
        self._costs, self._runs = zeros(position.piles), zeros(position.piles)

    def prepare(self) -> None:
        for pile in range(SUITS, self.position.piles):
            self._costs[pile] = self._measure(pile)
            self._runs[pile] = self._measured_run

    def estimate(self, changed: int) -> int:
        """`changed` has a bit for each pile that is not as it was for `prepare`."""
        position: Position = self.position
        total = self._cost_of_covering()
        runs = fit_somewhere = empty_piles = 0
        for pile in range(SUITS, position.piles):
            if changed >> pile & 1:
                total += self._measure(pile)
                runs |= self._measured_run
            else:
                total += self._costs[pile]
                runs |= self._runs[pile]
            end = position.ends[pile]
            empty_piles += end == pile * PILE_SIZE
            if pile < position.first_cell:
                fit_somewhere |= position.fitting[position.cards[end]]
        movable = runs & fit_somewhere
        while movable:
            total += self._movable_run
            movable &= movable - 1
        return total + self._cramped // (1 + empty_piles)

    def _cost_of_covering(self) -> int:
        """For the cards that lie above those that home wants next."""
        position: Position = self.position
        lowest = KING
        for suit in range(SUITS):
            lowest = min(lowest, position.home_rank(suit))
        cost = 0
        for suit in range(SUITS):
            rank = position.home_rank(suit)
            if rank < KING:
                place = position.places[position.wanted(suit)]
                above = position.ends[place // PILE_SIZE] - place
                cost += above * (self._cover + self._lowest_cover * (rank == lowest))
        return cost

    def _measure(self, pile: int) -> int:
        position: Position = self.position
        first, end = pile * PILE_SIZE + 1, position.ends[pile]
        if end < first:
            self._measured_run = 0
            return 0
        run_start = under = position.cards[first]
        lowest, misfits = under // ONE_RANK, 0
        cost = self._card * (end - first + 1)
        if pile < position.first_cell:
            cost += self._column + self._low_base * (KING - lowest)
        else:
            cost += self._cell
        for place in range(first + 1, end + 1):
            card = position.cards[place]
            rank = card // ONE_RANK
            if not position.fitting[under] >> card & 1:
                run_start = card
                misfits += 1
                cost += self._run + self._run_rank * rank + self._blocking_run * (rank > lowest)
            lowest, under = min(lowest, rank), card
        self._measured_run = bit(run_start)
        return cost + self._mixed[misfits]


class Repetition:
    """A cost for what a search has tried many times, which draws it out of large dead ends."""

    _repeated_step: int
    _repeated_home: int
    _is_used: bool
    _steps: Ints
    _homes: Ints

    def __init__(self, weights: Weights) -> None:
        self._repeated_step, self._repeated_home = weights.repeated_step, weights.repeated_home
        self._is_used = self._repeated_step != 0 or self._repeated_home != 0
        if self._is_used:
            self._steps, self._homes = zeros(CODES * CODES), zeros(_RANKS_TOLD_APART**SUITS)

    def count(self, position: Position, step: int) -> int:
        """Count a new position and the step that led to it, and return their cost."""
        if not self._is_used:
            return 0
        home = 0
        for suit in range(SUITS):
            home = home * _RANKS_TOLD_APART + position.home_rank(suit) % _RANKS_TOLD_APART
        self._steps[step] += 1
        self._homes[home] += 1
        cost = self._repeated_step * _doublings(self._steps[step])
        return cost + self._repeated_home * _doublings(self._homes[home])


def _doublings(count: int) -> int:
    doublings = 0
    while count >> doublings > 1:
        doublings += 1
    return doublings
