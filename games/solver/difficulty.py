"""How hard a board is for the search, as an estimate of how hard it is for a person."""

from bisect import bisect
from enum import StrEnum
from random import Random
from statistics import geometric_mean

from games.refusal import Malformed, gettext_noop
from games.rules import FREECELL, Board
from games.solver.estimates import CAREFUL, QUICK, SHORT, Weights
from games.solver.positions import position_of
from games.solver.rulesets import FORWARD
from games.solver.searches import best_first

_MAX_EFFORT = 1000
# The easiest 30% of deals, the next 40%, the next 20%, and the rest.
_THRESHOLDS = (64, 115, 235)


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    VERY_HARD = "very hard"


def measure_difficulty(board: Board) -> Difficulty:
    """Raises `Malformed` for a variant whose thresholds have not been measured."""
    if board.variant != FREECELL:
        unmeasured = gettext_noop("There are no difficulty levels for %(variant)s")
        raise Malformed(unmeasured, variant=board.variant.name)
    return list(Difficulty)[bisect(_THRESHOLDS, effort(board))]


def effort(board: Board) -> float:
    """The positions that a win takes, over 15 searches, since any one may be lucky."""
    start = position_of(board)
    chance = Random(0)
    varied = (
        Weights(*(round(weight * (0.5 + chance.random())) for weight in weights))
        for weights in (QUICK, CAREFUL, SHORT) * 5
    )
    outcomes = (best_first(start, FORWARD, weights, _MAX_EFFORT) for weights in varied)
    return geometric_mean(
        outcome.expanded if outcome.win or board.won else _MAX_EFFORT for outcome in outcomes
    )
