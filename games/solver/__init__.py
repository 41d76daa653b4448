"""The solver. It proves a board winnable or unwinnable, or else answers that it is unknown."""

from games.solver.difficulty import Difficulty, measure_difficulty
from games.solver.fewest_moves import fewest_moves_bound, shortest, shortest_from, win_within
from games.solver.judging import Judgement, distinct_moves, judge
from games.solver.losses import Loss, find_loss
from games.solver.solving import BUDGET, PAR_WIDTH, Answer, Verdict, shorten, solve

__all__ = [
    "BUDGET",
    "PAR_WIDTH",
    "Answer",
    "Difficulty",
    "Judgement",
    "Loss",
    "Verdict",
    "distinct_moves",
    "fewest_moves_bound",
    "find_loss",
    "judge",
    "measure_difficulty",
    "shorten",
    "shortest",
    "shortest_from",
    "solve",
    "win_within",
]
