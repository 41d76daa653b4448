"""Having the solver measure a deal, once, and copying its findings to the deal's results."""

import asyncio
import random
import time
from functools import partial

from django.db.models import Exists, OuterRef, Q

from games.analysis import solver_jobs
from games.daily.models import Daily
from games.infra.background import give_way
from games.infra.db_threads import in_thread
from games.infra.solver_pools import BACKGROUND, PAR_PROOFS
from games.log import Status
from games.modes import ranked_kinds
from games.players.models import Player
from games.rules import FREECELL, Setup, find_variant
from games.seals import is_sealed, require_unsealed, sealed
from games.solver import Difficulty, Verdict
from games.solver.compiled import IS_COMPILED
from games.store.models import Game
from games.watching.reviews import Reviewer
from leaderboards.deals.models import DealFacts
from leaderboards.results.models import Result

# The background task rests this many times as long as it has worked.
_REST_FACTOR = 4
_RESULTS_PER_UPDATE = 1000
# Processes pick at random among so many results, so that they seldom measure the same deal.
_NEWEST = 20


def stored_facts(setup: Setup) -> DealFacts | None:
    """The caller must first check with `is_open_to` that the viewer may see them."""
    key = {"deal": setup.deal_number, "variant": setup.variant.key}
    if facts := DealFacts.objects.filter(**key).first():
        return facts
    dailies = Daily.objects.filter(deal=setup.deal_number).exclude(par=None)
    if setup.variant == FREECELL and (daily := dailies.first()):
        return DealFacts(
            **key,
            verdict=Verdict.WINNABLE,
            par=daily.par,
            par_proved=daily.par_proved,
            difficulty=daily.difficulty,
        )
    return None


def is_open_to(setup: Setup, viewer: Player | None) -> bool:
    """Whether the viewer may hear from the solver about these cards."""
    if is_sealed(setup, viewer):
        return False
    ranked = Game.objects.filter(player=viewer, deal=setup.deal_number, kind__in=ranked_kinds())
    return viewer is None or not ranked.filter(snapshot__status=Status.PLAYING).exists()


def facts_for(setup: Setup, reviewer: Reviewer) -> DealFacts:
    """The first request for a deal waits for the solver. Raises `Refusal`."""
    if not is_open_to(setup, reviewer.player):
        raise sealed()
    require_unsealed(setup.board, reviewer.player)
    job = partial(solver_jobs.measure_deal, setup)
    return stored_facts(setup) or _store(setup, *reviewer.wait_for(job))


async def measure_played_deals() -> None:
    """Give every result its deal's par and difficulty, the newest first."""
    while (result := await in_thread(_unmeasured_result)) is not None:
        began_at, setup = time.monotonic(), result.setup
        if not await in_thread(_complete_without_solver, result):
            findings = await BACKGROUND.run_async(partial(solver_jobs.measure_deal, setup))
            await in_thread(_copy_to_results, await in_thread(_store, setup, *findings))
        await asyncio.sleep(_REST_FACTOR * (time.monotonic() - began_at))


async def prove_a_par() -> None:
    """A proof takes some seconds, so it comes after the par, which it never changes."""
    # Uncompiled, it would take longer than the pool waits for a job.
    if IS_COMPILED and (found := await in_thread(_untried_par)):
        row, setup, par = found
        row.par_proved = await PAR_PROOFS.run_async(partial(solver_jobs.prove_par, setup, par))
        await in_thread(row.save, update_fields=["par_proved"])


def copy_stored_facts() -> None:
    """Give results the facts that are stored, also in place of wrong ones. It needs no solver."""
    same = {name: OuterRef(name) for name in ("deal", "variant", "par")}
    agree = Exists(DealFacts.objects.filter(**same, difficulty=OuterRef("deal_difficulty")))
    copies = Result.objects.filter(~agree).values_list("deal", "variant", "par", "deal_difficulty")
    for deal, variant, *copied in copies.distinct():
        facts = stored_facts(Setup.from_deal(deal, find_variant(variant))) if deal else None
        if facts and copied != [facts.par, facts.difficulty]:
            _copy_to_results(facts)


def _untried_par() -> tuple[Daily | DealFacts, Setup, int] | None:
    """The newest daily's or else, since players work up from deal 1, the lowest deal's."""
    untried = Q(par__isnull=False, par_proved=None)
    if (daily := Daily.objects.filter(untried).order_by("date").last()) and daily.par:
        return daily, daily.setup, daily.par
    if (facts := DealFacts.objects.filter(untried).order_by("deal").first()) and facts.par:
        return facts, Setup.from_deal(facts.deal, find_variant(facts.variant)), facts.par
    return None


def _unmeasured_result() -> Result | None:
    newest = list(Result.objects.filter(deal_difficulty=None).order_by("-finished_at")[:_NEWEST])
    return random.choice(newest) if newest else None


def _complete_without_solver(result: Result) -> bool:
    if facts := stored_facts(result.setup):
        _copy_to_results(facts)
        return True
    if not (result.played or result.mode.ranked):
        # No statistic counts a practice game that was only opened.
        Result.objects.filter(pk=result.pk).update(deal_difficulty="")
        return True
    return False


def _store(setup: Setup, verdict: Verdict, par: int | None, level: Difficulty | None) -> DealFacts:
    findings = {"verdict": verdict.value, "par": par, "difficulty": level.value if level else ""}
    return DealFacts.objects.get_or_create(
        deal=setup.deal_number, variant=setup.variant.key, defaults=findings
    )[0]


def _copy_to_results(facts: DealFacts) -> None:
    """In small transactions, because a daily can have very many results."""
    copied = {"deal_difficulty": facts.difficulty, "par": facts.par}
    outdated = Result.objects.filter(deal=facts.deal, variant=facts.variant).exclude(**copied)
    batch = Result.objects.filter(pk__in=outdated.values("pk")[:_RESULTS_PER_UPDATE])
    while True:
        with give_way():
            if not batch.update(**copied):
                return
