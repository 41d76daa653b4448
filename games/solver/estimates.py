"""How far a position seems to be from a win. This orders a search, and cannot change a verdict.

A move changes only two piles, so each pile is measured once. Its measures are packed into one
integer, and one sum over the piles then gives all of a position's. From the lowest bits up:

    offers   two bits a card: on how many columns it would fit
    runs     two bits a card: both set if it is in a cell, or starts a column's top run
    room     the number of empty piles
    cost
"""

from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from games.rules import DECK
from games.rules.cards import KING
from games.rules.variants import MAX_CELLS, MAX_COLUMNS
from games.solver.positions import CARDS, CELL, EMPTY_CELL, EMPTY_COLUMN, ONE_RANK, Position

_RUNS_AT = 2 * len(DECK)
_ROOM_AT = 2 * _RUNS_AT
_MAX_ROOM = MAX_COLUMNS + MAX_CELLS
_ROOM_BITS = _MAX_ROOM.bit_length()
_ROOM = (1 << _ROOM_BITS) - 1
_COST_AT = _ROOM_AT + _ROOM_BITS
_OFFERS = (1 << _RUNS_AT) - 1

_FIELD = {card: 1 << 2 * index for index, card in enumerate(CARDS)}
_AS_RUN = {card: 3 * field << _RUNS_AT for card, field in _FIELD.items()}


class Weights(NamedTuple):
    """What each of these adds to the estimate."""

    card: int
    """A card that is not home."""
    cell: int
    """A cell in use."""
    column: int
    """A column in use."""
    cramped: int
    """Divided by one more than the number of empty cells and columns."""
    run: int
    """A run that lies on a card on which it does not fit."""
    run_rank: int
    """Each rank of such a run's first card."""
    blocking_run: int
    """Such a run with a lower card somewhere under it."""
    mixed: int
    """Times the root of the number of such runs in a column."""
    low_base: int
    """Each rank by which a column's first card is short of a king."""
    cover: int
    """A card above one that home wants next."""
    lowest_cover: int
    """The same again, if no foundation is lower than that one."""
    movable_run: int
    """A cell's card or a column's top run that fits on a column. This weight is negative."""


# Each set of weights is tuned for one job. docs/solver.md says how.
QUICK = Weights(
    card=307,
    cell=488,
    column=455,
    cramped=766,
    run=116,
    run_rank=2,
    blocking_run=123,
    mixed=83,
    low_base=25,
    cover=93,
    lowest_cover=53,
    movable_run=-220,
)
"""For best-first search: some win, soon."""

CAREFUL = Weights(
    card=44,
    cell=536,
    column=483,
    cramped=643,
    run=104,
    run_rank=14,
    blocking_run=64,
    mixed=275,
    low_base=16,
    cover=53,
    lowest_cover=0,
    movable_run=-275,
)
"""For the deals on which `QUICK` fails."""

SHORT = Weights(
    card=10,
    cell=300,
    column=280,
    cramped=500,
    run=170,
    run_rank=8,
    blocking_run=220,
    mixed=80,
    low_base=24,
    cover=45,
    lowest_cover=23,
    movable_run=-110,
)
"""For a wide beam: few moves."""


def estimator(weights: Weights, hosts: tuple[bytes, ...]) -> Callable[[Position], int]:
    measure = cache(partial(_measure, weights, hosts, _offers(hosts)))
    cramp = [weights.cramped // (1 + room) for room in range(_MAX_ROOM + 1)]
    movable_run = weights.movable_run

    @cache
    def measure_for(home: bytes) -> Callable[[bytes], int]:
        return _WithCover(weights, home, measure).__getitem__

    def estimate(position: Position) -> int:
        total = sum(map(measure_for(position[2]), position[1]))
        cost_and_room = total >> _ROOM_AT
        movable_runs = (total >> _RUNS_AT & total & _OFFERS).bit_count()
        cost = (cost_and_room >> _ROOM_BITS) + cramp[cost_and_room & _ROOM]
        return cost + movable_run * movable_runs

    return estimate


class _WithCover(dict[bytes, int]):
    """Each pile's measures, with the cost that depends on the state of home."""

    def __init__(self, weights: Weights, home: bytes, measure: Callable[[bytes], int]) -> None:
        lowest = min(home) // ONE_RANK
        self._measure = measure
        self._wanted = [
            (card, weights.cover + weights.lowest_cover * (card // ONE_RANK == lowest))
            for card in home
        ]

    def __missing__(self, pile: bytes) -> int:
        measures = self._measure(pile)
        for card, weight in self._wanted:
            if card in pile:
                measures += weight * (len(pile) - 1 - pile.index(card)) << _COST_AT
        self[pile] = measures
        return measures


@cache
def _offers(hosts: tuple[bytes, ...]) -> dict[int, int]:
    return {top: sum(_FIELD[card] for card in CARDS if top in hosts[card]) for top in CARDS}


def _measure(
    weights: Weights, hosts: tuple[bytes, ...], offers: dict[int, int], pile: bytes
) -> int:
    if pile in (EMPTY_CELL, EMPTY_COLUMN):
        return 1 << _ROOM_AT
    if pile[0] == CELL:
        return (weights.card + weights.cell << _COST_AT) + _AS_RUN[pile[1]]
    run_starts = pile[1]
    lowest, misfits = run_starts // ONE_RANK, 0
    cost = weights.column + weights.low_base * (KING - lowest) + weights.card * (len(pile) - 1)
    for below, card in pairwise(pile[1:]):
        rank = card // ONE_RANK
        if below not in hosts[card]:
            run_starts, misfits = card, misfits + 1
            cost += weights.run + weights.run_rank * rank + weights.blocking_run * (rank > lowest)
        if rank < lowest:
            lowest = rank
    cost += int(weights.mixed * misfits**0.5)
    return (cost << _COST_AT) + _AS_RUN[run_starts] + offers[pile[-1]]
