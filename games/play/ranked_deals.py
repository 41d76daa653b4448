"""Drawing a ranked deal from a secure random source, and proving that it can be won."""

import secrets
from collections.abc import Callable
from functools import partial

from games import solver
from games.infra.solver_pools import DEALING
from games.refusal import Refusal
from games.rules import Setup

# Higher than the deal numbers that people commonly play and look up solutions for.
RANKED_DEALS = range(1_000_001, 2**31)
PROOF_BUDGET = 10_000


def draw_deal(unsuitable: Callable[[int], bool]) -> int:
    """It waits for the solver, so call it outside a transaction. Raises `unavailable`."""
    while True:
        deal = secrets.choice(RANKED_DEALS)
        if not unsuitable(deal) and _is_proved_winnable(Setup.from_deal(deal)):
            return deal


def _is_proved_winnable(setup: Setup) -> bool:
    proof = partial(solver.solve, setup.board, budget=PROOF_BUDGET)
    try:
        answer = DEALING.run(proof)
    except Refusal:
        # The worker died, and the next job gets a new one.
        answer = DEALING.run(proof)
    return answer.verdict is solver.Verdict.WINNABLE
