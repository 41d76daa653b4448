"""The two ways of searching. Budgets count positions and not seconds, so that results repeat."""

import gc
from collections.abc import Container, Iterator
from contextlib import contextmanager
from heapq import heappop, heappush
from typing import NamedTuple

from games.solver.estimates import Weights, estimator
from games.solver.moves import successors
from games.solver.positions import WON, Position
from games.solver.rulesets import Ruleset

# Positions waiting to be expanded take most of a search's memory.
_MAX_WAITING = 200_000


class Outcome(NamedTuple):
    expanded: int
    win: Position | None = None
    exhausted: set[int] | None = None
    """The keys of all reachable positions, if the search ran out of positions."""


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A search makes no reference cycles, and garbage collection would add a third to its time."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


@_collector_paused()
def best_first(
    start: Position, ruleset: Ruleset, weights: Weights, budget: int, dead: Container[int] = ()
) -> Outcome:
    """Always expand the position that looks best, and of equals the newest."""
    estimate = estimator(weights, ruleset.hosts)
    seen = {start[0]}
    waiting = [(0, 0, start)]
    expanded = age = 0
    while waiting:
        if expanded >= budget or len(waiting) > _MAX_WAITING:
            return Outcome(expanded)
        expanded += 1
        for position in successors(heappop(waiting)[2], ruleset, seen):
            if position[0] == WON:
                return Outcome(expanded, win=position)
            if position[0] not in dead:
                age -= 1
                heappush(waiting, (estimate(position), age, position))
    return Outcome(expanded, exhausted=seen)


@_collector_paused()
def beam(
    start: Position, ruleset: Ruleset, weights: Weights, width: int, max_moves: int, budget: int
) -> Outcome:
    """Go a move at a time, keeping the `width` best positions. It finds short lines."""
    estimate = estimator(weights, ruleset.hosts)
    kept = {start[0]}
    level = [start]
    expanded = 0
    for _ in range(max_moves):
        seen = kept.copy()
        following = []
        for position in level:
            if expanded >= budget:
                return Outcome(expanded)
            expanded += 1
            following += successors(position, ruleset, seen)
            if WON in seen:
                return Outcome(expanded, win=next(found for found in following if found[0] == WON))
        level = sorted(following, key=estimate)[:width]
        if not level:
            break
        kept.update(position[0] for position in level)
    return Outcome(expanded)
