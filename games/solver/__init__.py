"""The solver. It proves a board winnable or unwinnable, or else answers that it is unknown."""

from games.solver.difficulty import Difficulty, measure_difficulty
from games.solver.losses import Loss, find_loss
from games.solver.solving import BUDGET, PAR_WIDTH, Answer, Verdict, shorten, solve

__all__ = [
    "BUDGET",
    "PAR_WIDTH",
    "Answer",
    "Difficulty",
    "Loss",
    "Verdict",
    "find_loss",
    "measure_difficulty",
    "shorten",
    "solve",
]
