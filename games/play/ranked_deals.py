"""Drawing a ranked deal from a secure random source, and proving that it can be won."""

import secrets
from collections.abc import Callable
from functools import partial

from django.conf import settings

from games import solver
from games.infra.solver_pools import DEALING
from games.refusal import Malformed, Refusal, excerpt, gettext_noop
from games.rules import FREECELL, Setup, Variant, find_variant
from games.solver import Difficulty

# Higher than the deal numbers that people commonly play and look up solutions for.
RANKED_DEALS = range(1_000_001, 2**31)
PROOF_BUDGET = 10_000


def ranked_variants() -> list[Variant]:
    """The operator's list. It always starts with classic FreeCell, which the daily is played in."""
    return list(dict.fromkeys([FREECELL, *map(find_variant, settings.FREECELL_RANKED_VARIANTS)]))


def require_ranked(variant: Variant) -> None:
    """Raises `Malformed`."""
    if variant not in (ranked := ranked_variants()):
        raise Malformed(
            gettext_noop("%(variant)s is for practice only. The ranked variants are %(keys)s"),
            variant=variant.name,
            keys=", ".join(variant.key for variant in ranked),
        )


def find_difficulty(key: str) -> Difficulty:
    """Raises `Malformed`."""
    try:
        return Difficulty(key)
    except ValueError:
        raise Malformed(
            gettext_noop("%(key)s is not a difficulty: use one of %(keys)s"),
            key=excerpt(key),
            keys=", ".join(level.key for level in Difficulty),
        ) from None


def draw_deal(
    unsuitable: Callable[[int], bool],
    variant: Variant = FREECELL,
    difficulty: Difficulty | None = None,
) -> int:
    """It waits for the solver, so call it outside a transaction. Raises `unavailable`."""
    while True:
        deal = secrets.choice(RANKED_DEALS)
        setup = Setup.from_deal(deal, variant)
        if unsuitable(deal) or not _is_proved_winnable(setup):
            continue
        measure = partial(solver.measure_difficulty, setup.board)
        if difficulty is None or DEALING.run(measure) == difficulty:
            return deal


def _is_proved_winnable(setup: Setup) -> bool:
    proof = partial(solver.solve, setup.board, budget=PROOF_BUDGET)
    try:
        answer = DEALING.run(proof)
    except Refusal:
        # The worker died, and the next job gets a new one.
        answer = DEALING.run(proof)
    return answer.verdict is solver.Verdict.WINNABLE
