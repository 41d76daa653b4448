"""Fits the solver's numbers: `python -m tests.benchmarks.tune_solver JOB`. Runs repeat exactly.

QUICK, CAREFUL, THOROUGH or SHORT   prints better weights for games/solver/weights.py
difficulty [VARIANT...]             rewrites games/solver/difficulty.json
"""

import json
import math
import random
import sys
from itertools import islice
from statistics import geometric_mean, mean, quantiles

from games import rules, solver
from games.rules.variants import all_variants
from games.solver import difficulty, weights
from games.solver.searches import Ruleset, beam, best_first
from tests.benchmarks.figures import note
from tests.benchmarks.solver import RANKED

# The benchmark measures other deals than these.
TUNING_DEALS = range(200_001, 1_000_001)
GENERATIONS, CANDIDATES, PARENTS = 16, 12, 4
FIRST_SPREAD, LAST_SPREAD = 0.5, 0.2
FEWEST_WINS_FOR_LEVELS = 10


def tune(name):
    """An evolution strategy, on new deals in each generation so that it cannot learn them."""
    keys, is_suitable, deals, cost = JOBS[name]
    chance, best = random.Random(1), getattr(weights, name)
    boards = filter(is_suitable, random_boards(chance, keys))
    for generation in range(GENERATIONS):
        sample = list(islice(boards, deals))
        spread = FIRST_SPREAD + (LAST_SPREAD - FIRST_SPREAD) * generation / GENERATIONS
        candidates = [varied(best, spread, chance) for _ in range(CANDIDATES)]
        costs = {one: mean(cost(board, one) for board in sample) for one in candidates}
        parents = sorted(costs, key=costs.get)[:PARENTS]
        best = weights.Weights(*map(blend, zip(*parents, strict=True)))
        note(f"{generation + 1}: mean cost {mean(costs.values()):.2f}")
    print(f"{name} = {best}")


def random_boards(chance, keys):
    while True:
        yield rules.deal(chance.choice(TUNING_DEALS), rules.find_variant(chance.choice(keys)))


def varied(start, spread, chance):
    """A weight keeps its sign, and one that is zero stays unused."""
    return weights.Weights(*(round(one * chance.lognormvariate(0, spread)) for one in start))


def blend(values):
    return round(math.copysign(geometric_mean(max(abs(one), 0.1) for one in values), values[0]))


def positions_to_win(ruleset, budget):
    def cost(board, candidate):
        outcome = best_first(board, ruleset, candidate, budget)
        return math.log(outcome.expanded if outcome.win else 2 * budget)

    return cost


def moves_to_win(board, candidate):
    win = beam(board, candidate, width=100, max_moves=60, budget=6000).win
    return len(win) if win else 60


def is_won_after(positions):
    def is_suitable(board):
        answer = solver.solve(board, budget=20_000)
        return answer.line and answer.positions > positions

    return is_suitable


# The variants, which of their deals, how many of those in a generation, and what to lower.
JOBS = {
    "QUICK": (["freecell"], is_won_after(0), 500, positions_to_win(Ruleset.FORWARD, 300)),
    "CAREFUL": (["freecell"], is_won_after(300), 200, positions_to_win(Ruleset.FORWARD, 700)),
    "THOROUGH": (RANKED, is_won_after(1000), 100, positions_to_win(Ruleset.COMPLETE, 8000)),
    "SHORT": (["freecell"], is_won_after(0), 100, moves_to_win),
}


def measure_levels(keys):
    """The efforts below which lie 30%, 70% and 90% of a variant's quickly won deals."""
    levels = json.loads(difficulty.THRESHOLDS_FILE.read_text())
    for variant in map(rules.find_variant, keys) if keys else all_variants():
        numbers = range(100_001, 101_001 if variant.key in RANKED else 100_101)
        boards = (rules.deal(number, variant) for number in numbers)
        won = (one for one in boards if solver.solve(one, budget=difficulty.SOLVE_BUDGET).line)
        efforts = [difficulty.effort(board) for board in won]
        enough = len(efforts) >= FEWEST_WINS_FOR_LEVELS
        tenths = quantiles(efforts, n=10, method="inclusive") if enough else [0] * 9
        levels[variant.key] = [round(tenths[at - 1], 1) for at in (3, 7, 9)]
        note(f"{variant.key}: {len(efforts)} wins, {levels[variant.key]}")
        rows = ",\n".join(f'  "{key}": {marks}' for key, marks in levels.items())
        difficulty.THRESHOLDS_FILE.write_text(f"{{\n{rows}\n}}\n")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["difficulty", *keys]:
            measure_levels(keys)
        case [name] if name in JOBS:
            tune(name)
        case _:
            sys.exit(__doc__)
