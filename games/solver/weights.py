"""The weights of the estimate that steers the searches."""

from typing import NamedTuple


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
    repeated_step: int = 0
    """Each doubling of how often a best-first search has put this card on that one."""
    repeated_home: int = 0
    """Each doubling of how many positions it has found with these cards home."""


# Each set is tuned for one job, on deals between 100,001 and 1,000,000. `THOROUGH` comes from
# tests/benchmarks/tune_solver.py. The others were fitted with CMA-ES. That tuner can refit them.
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

THOROUGH = Weights(
    card=43,
    cell=1124,
    column=204,
    cramped=1063,
    run=33,
    run_rank=18,
    blocking_run=83,
    mixed=113,
    low_base=10,
    cover=238,
    lowest_cover=0,
    movable_run=-105,
    repeated_step=453,
    repeated_home=314,
)
"""For long searches, in any variant."""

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

NEEDED_MOVE = 150
"""What a beam adds for each move that the lower bound shows to be needed.

It is the best of 0, 150, 300, 600 and 1,200 for a beam of width 200 on deals 100,001 to 100,040.
"""
