"""Which variants are ranked, and drawing their deals: secret, random, and proved winnable."""

import secrets
import time
from collections.abc import Callable
from functools import partial
from threading import Semaphore

from django.conf import settings

from games.analysis import solver_jobs
from games.analysis.solver_jobs import ANY_DIFFICULTY
from games.infra.fair_queue import SITE, Requester
from games.infra.solver_pools import DEALING
from games.refusal import Malformed, Refusal, excerpt, gettext_noop
from games.rules import FREECELL, Setup, Variant, find_variant
from games.rules.variants import fold_name
from games.solver import Difficulty
from games.store.models import StockedDeal

# Higher than the deal numbers that people commonly play and look up solutions for.
RANKED_DEALS = range(1_000_001, 2**31)
PROOF_BUDGET = 10_000
# An operator may rank a layout that has hardly any winnable deals, or none of some difficulty.
MAX_CANDIDATES = 300
_LONGEST_SEARCH_S = 30

# A search by difficulty can take seconds, so only a few may hold one of the server's threads.
_searches_for_games, _searches_for_events = Semaphore(8), Semaphore(4)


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


def find_difficulty(text: str) -> Difficulty:
    """Read a difficulty as people type it: `very_hard` or `Very hard`. Raises `Malformed`."""
    for level in Difficulty:
        if fold_name(level) == fold_name(text):
            return level
    raise Malformed(
        gettext_noop("%(key)s is not a difficulty: use one of %(keys)s"),
        key=excerpt(text),
        keys=", ".join(Difficulty),
    )


def draw_deal(
    unsuitable: Callable[[int], bool],
    variant: Variant = FREECELL,
    difficulty: Difficulty | None = None,
    *,
    player_id: str | None = None,
    for_event: bool = False,
) -> int:
    """A winnable deal that nobody else gets. Raises `unavailable`.

    If the stock has none, this waits for the solver, so call it outside a transaction. The
    search counts against the player's share of the solver. An event leaves half of a shelf to solo
    games, since one organiser can ask for many deals.
    """
    in_stock = StockedDeal.objects.filter(
        variant=variant.key, difficulty=difficulty or ANY_DIFFICULTY
    )
    reserved = settings.FREECELL_DEAL_STOCK // 2 if for_event else 0
    while (stocked := in_stock.order_by("id")[reserved:].first()) is not None:
        # Of several requests that find the same row, only one deletes it.
        deleted, _ = stocked.delete()
        if deleted and not unsuitable(stocked.deal):
            return stocked.deal
    if difficulty is None:
        return _search(unsuitable, variant, None, SITE)
    searches = _searches_for_events if for_event else _searches_for_games
    if not searches.acquire(blocking=False):
        raise _none_found()
    try:
        requester = Requester(player_id, player_id) if player_id else SITE
        return _search(unsuitable, variant, difficulty, requester)
    finally:
        searches.release()


def random_setup(variant: Variant) -> Setup:
    return Setup.from_deal(secrets.choice(RANKED_DEALS), variant)


def _search(
    unsuitable: Callable[[int], bool],
    variant: Variant,
    difficulty: Difficulty | None,
    requester: Requester,
) -> int:
    """Each candidate is a job of its own, so that several searches take turns."""
    give_up_at = time.monotonic() + _LONGEST_SEARCH_S
    for _ in range(MAX_CANDIDATES):
        setup = random_setup(variant)
        if unsuitable(setup.deal_number):
            continue
        wanted = [difficulty or ANY_DIFFICULTY]
        job = partial(solver_jobs.grade_deal, setup, wanted, PROOF_BUDGET)
        try:
            grade = DEALING.run(job, requester)
        except Refusal:
            # If the worker died, the next job gets a new one.
            grade = DEALING.run(job, requester)
        if grade is not None:
            return setup.deal_number
        if time.monotonic() > give_up_at:
            break
    raise _none_found()


def _none_found() -> Refusal:
    return Refusal(
        "unavailable",
        gettext_noop("No such deal is ready — try again in a moment, or choose another kind"),
    )
