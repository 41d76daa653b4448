"""How hard a board is for the search, as an estimate of how hard it is for a person.

The levels split each variant's own deals by effort, counting only those that are won within
`SOLVE_BUDGET`. The sample starts at deal 100,001. It has 1,000 deals for the variants that are
ranked by default, and 100 for the others. Where fewer than ten are won, as in `8x0`, every deal is
very hard. After a change to the search, measure the levels again with `python -m
tests.benchmarks.tune_solver difficulty`.
"""

import json
from bisect import bisect
from enum import StrEnum
from functools import cache
from pathlib import Path
from random import Random
from statistics import geometric_mean

from games.refusal import Malformed, gettext_noop
from games.rules import Board
from games.solver.searches import Ruleset, best_first
from games.solver.solving import solve
from games.solver.weights import CAREFUL, QUICK, SHORT, Weights

THRESHOLDS_FILE = Path(__file__).with_suffix(".json")
"""By variant: the efforts that part the easiest 30% of deals, the next 40%, and the next 20%."""
SOLVE_BUDGET = 10_000
_MAX_EFFORT = 1000


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    VERY_HARD = "very_hard"


def measure_difficulty(board: Board) -> Difficulty:
    """Among the winnable deals of the board's variant. Raises `Malformed` for a made-up variant."""
    if (thresholds := _thresholds().get(board.variant.key)) is None:
        unmeasured = gettext_noop("There are no difficulty levels for %(variant)s")
        raise Malformed(unmeasured, variant=board.variant.name)
    return list(Difficulty)[bisect(thresholds, effort(board))]


def effort(board: Board) -> float:
    """The positions that a win takes, over 16 searches, since any one may be lucky."""
    # The solver's own count tells apart the deals on which all the short searches fail.
    answer = solve(board, budget=SOLVE_BUDGET)
    counts = [max(1, answer.positions) if answer.line else SOLVE_BUDGET]
    chance = Random(0)
    for weights in (QUICK, CAREFUL, SHORT) * 5:
        varied = Weights(*(round(weight * (0.5 + chance.random())) for weight in weights))
        outcome = best_first(board, Ruleset.FORWARD, varied, _MAX_EFFORT)
        counts.append(outcome.expanded if outcome.win or board.won else _MAX_EFFORT)
    return geometric_mean(counts)


@cache
def _thresholds() -> dict[str, list[float]]:
    return dict(json.loads(THRESHOLDS_FILE.read_bytes()))
