"""The estimates' weights, each set tuned for one job. docs/solver.md says how."""

from games.solver.estimates import Weights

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
"""For the deals that lead `QUICK` astray."""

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
