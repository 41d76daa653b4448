"""A solver whose every answer can be trusted: winnable, unwinnable, or plainly unknown."""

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
