"""The solver. It proves a board winnable or unwinnable, or else answers that it is unknown.

1. Three best-first searches, of 300, 700 and 7,000 positions, win nearly every deal. They take no
   card back and skip moves that seldom help, so their failure proves nothing.
2. A best-first search over every move gets the rest of the budget. It also stops, as unknown, once
   it has seen about four million positions, which bounds its memory.
3. For a short line, a beam search goes a move at a time and keeps the best 2,500 positions. It
   drops those that the lower bound shows to be too slow.

The game's auto-play is too eager for a proof, so the second step sends fewer cards home:
`kernel/moves.py` says which. Where columns build in suit, a take-back never helps.

A weighted sum of features steers the searches (`weights.py`). The long searches add a cost for what
they have often tried already, which draws them out of large dead ends.
"""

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
