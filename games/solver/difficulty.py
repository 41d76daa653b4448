"""How hard a board is for the search, as an estimate of how hard it is for a person."""

from bisect import bisect
from enum import StrEnum
from random import Random
from statistics import geometric_mean

from games.rules import FREECELL, Board
from games.solver.estimates import CAREFUL, QUICK, SHORT, Weights
from games.solver.positions import position_of
from games.solver.rulesets import forward
from games.solver.searches import best_first

_MAX_EFFORT = 1000
# The easiest 30% of deals, the next 40%, the next 20%, and the rest.
# Other layouts are measured against classic FreeCell.
_THRESHOLDS = {
    "freecell": (64, 115, 235),
    "8x3": (100, 336, 721),
    "8x2": (227, 675, 969),
    "7x4": (138, 346, 689),
    "6x4": (299, 658, 929),
    "10x1": (68, 250, 742),
    "bakers": (70, 346, 666),
    "eight-off": (45, 113, 278),
    "seahaven": (89, 521, 997),
}


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    VERY_HARD = "very hard"

    @property
    def key(self) -> str:
        """How a request, a form or a URL names it: `very_hard`."""
        return self.name.lower()

    @classmethod
    def _missing_(cls, value: object) -> "Difficulty | None":
        return next((level for level in cls if level.key == value), None)


def measure_difficulty(board: Board) -> Difficulty:
    """Among the winnable deals of the board's variant."""
    thresholds = _THRESHOLDS.get(board.variant.key, _THRESHOLDS[FREECELL.key])
    return list(Difficulty)[bisect(thresholds, effort(board))]


def effort(board: Board) -> float:
    """The positions that a win takes, over 15 searches, since any one may be lucky."""
    start = position_of(board)
    chance = Random(0)
    varied = (
        Weights(*(round(weight * (0.5 + chance.random())) for weight in weights))
        for weights in (QUICK, CAREFUL, SHORT) * 5
    )
    outcomes = (
        best_first(start, forward(board.variant), weights, _MAX_EFFORT) for weights in varied
    )
    return geometric_mean(
        outcome.expanded if outcome.win or board.won else _MAX_EFFORT for outcome in outcomes
    )
