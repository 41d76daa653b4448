"""Whether one line of play is a copy of another.

A line is compared as its *steps*, which leave out what a copier changes for free: the choice of a
cell or an empty column, and the moves home, which depend on auto-play. Two good players often make
the same steps, but seldom in the same order. So what counts is pairs of consecutive steps.

The thresholds were fitted to the simulated players of `make bench-fair-play`, on seeds 1 to 3.
"""

import math
from collections.abc import Collection, Sequence
from hashlib import blake2b
from itertools import pairwise
from typing import NamedTuple

from games.rules import FREECELL, HOME, Board, Move, Variant

Steps = Sequence[str]

FEWEST_STEPS = 15
"""A shorter line can match another by chance."""

_RUN_STEPS = 6
_MOST_RUNS = 200
# The share that chance can explain. It rises with the number of lines that could have matched.
_CHANCE_SHARE = 0.66
_CHANCE_SHARE_PER_TENFOLD = 0.05
_SMALLEST_CROWD = 6
# With little room, few moves keep a game alive, and so players agree more often.
_CHANCE_SHARE_IN_VARIANTS = 0.1
_SUSPECT_MARGIN = 0.15
# Someone who searches for a line can find another's. The closer it is, the longer that takes.
_LEAST_SEARCH_S = 5
_SEARCH_S_PER_SHARE = 130
# On a deal with a very short win, good players agree on nearly all of it.
_FEWEST_STEPS_TO_HOLD = 23
# No search explains the same mistakes in the same order.
_CERTAIN_SHARE, _CERTAIN_DETOURS = 0.95, 15


class Match(NamedTuple):
    share: float
    """Of the longer line's pairs. A shared detour counts twice."""
    shared: int
    detours: int
    """The shared steps that are in none of the solver's lines."""
    margin: float
    """By how much `share` exceeds what chance can explain."""
    is_forced: bool
    """Where columns build in suit, so few moves are possible that two players' can all agree."""

    @property
    def is_suspect(self) -> bool:
        is_the_same = self.shared >= FEWEST_STEPS and self.share >= _CERTAIN_SHARE
        return is_the_same or self.margin >= _SUSPECT_MARGIN

    @property
    def is_certain(self) -> bool:
        return self.share >= _CERTAIN_SHARE and self.detours >= _CERTAIN_DETOURS

    def is_beyond_chance(self, search_s: float) -> bool:
        """`search_s` is how long the later of the two players searched for their moves."""
        needed_s = _LEAST_SEARCH_S + _SEARCH_S_PER_SHARE * self.margin
        is_unsearched = self.margin >= 0 and search_s < needed_s
        is_long = self.shared >= _FEWEST_STEPS_TO_HOLD
        return self.is_certain or (is_unsearched and is_long and not self.is_forced)


def step_of(board: Board, move: Move) -> str:
    """A card and what it is put on: a card, or `h` for home, `c` a cell, `e` an empty column."""
    if move.to == HOME:
        return f"{move.card}h"
    if move.to in board.variant.cell_places:
        return f"{move.card}c"
    column = board.column(move.to)
    return move.card + (column[-1] if column else "e")


def steps_of(boards: Sequence[Board], moves: Sequence[Move]) -> list[str]:
    """`boards` has the one before each move."""
    turns = zip(boards, moves, strict=False)
    return [step_of(board, move) for board, move in turns if move.to != HOME]


def compare(
    one: Steps, other: Steps, good_steps: Collection[str], *, crowd: int, variant: Variant
) -> Match:
    """`crowd` is the number of people's lines among which `other` was found, or else 0."""
    ours, theirs = _pairs(one), _pairs(other)
    shared = ours & theirs
    detours = sum(step not in good_steps for _, step in shared) if good_steps else 0
    share = (len(shared) + detours) / (max(len(ours), len(theirs), 1) + detours)
    by_chance = _CHANCE_SHARE + _CHANCE_SHARE_PER_TENFOLD * math.log10(max(crowd, _SMALLEST_CROWD))
    by_chance += 0 if variant == FREECELL else _CHANCE_SHARE_IN_VARIANTS
    margin = share - by_chance if len(shared) >= FEWEST_STEPS else -1
    return Match(share, len(shared), detours, margin, variant.builds_in_suit)


def repeats_much_of(win: Steps, rehearsal: Steps) -> bool:
    """Whether the win has most of a game that may have stopped early."""
    pairs = _pairs(rehearsal)
    return len(_pairs(win) & pairs) >= max(8, 0.6 * len(pairs))


def runs_of(deal_key: str, steps: Steps) -> list[int]:
    """A 64-bit hash of each few consecutive steps. A copy with small changes keeps some."""
    starts = range(min(len(steps) - _RUN_STEPS + 1, _MOST_RUNS))
    texts = (" ".join([deal_key, *steps[at : at + _RUN_STEPS]]) for at in starts)
    digests = (blake2b(text.encode(), digest_size=8).digest() for text in texts)
    return [int.from_bytes(digest, signed=True) for digest in digests]


def _pairs(steps: Steps) -> set[tuple[str, str]]:
    return set(pairwise(["start", *steps]))
