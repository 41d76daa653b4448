"""Keeping a stock of proved deals, so that starting a ranked game does not wait for the solver.

Each ranked variant has a shelf for each difficulty, and a larger one for any difficulty. That one
is filled without measuring, so what players take from the others cannot skew its mix.
"""

import logging
import time
from collections import Counter
from functools import partial

from django.conf import settings
from django.db.models import Count

from games.analysis import solver_jobs
from games.analysis.solver_jobs import ANY_DIFFICULTY
from games.infra.db_threads import in_thread
from games.infra.solver_pools import STOCKING
from games.play.ranked_deals import MAX_CANDIDATES, PROOF_BUDGET, random_setup, ranked_variants
from games.rules import Variant
from games.solver import Difficulty
from games.store.models import StockedDeal

logger = logging.getLogger(__name__)

# Most games ask for no difficulty.
_ANY_SHELF_FACTOR = 5
# The deals that these candidates yield are stored in one transaction.
_CANDIDATES_PER_BATCH = 10
# How long a variant is left alone after a long run of candidates that fit no shelf.
_PAUSE_S = 3600


class Stocker:
    def __init__(self) -> None:
        self._misses: Counter[Variant] = Counter()
        self._paused_until: dict[Variant, float] = {}

    async def fill_stock(self) -> None:
        """The variants take turns until every shelf is full."""
        while settings.FREECELL_DEAL_STOCK and (room := await in_thread(self._room)):
            for variant, free_places in room.items():
                await self._add_batch(variant, free_places)

    def _room(self) -> dict[Variant, Counter[str]]:
        """The free places on each shelf, for the variants that are not paused."""
        size = settings.FREECELL_DEAL_STOCK
        sizes = Counter[str](dict.fromkeys(Difficulty, size))
        sizes[ANY_DIFFICULTY] = size * _ANY_SHELF_FACTOR
        stocked = StockedDeal.objects.values_list("variant", "difficulty").annotate(Count("id"))
        room = {}
        for variant in ranked_variants():
            taken = Counter({level: count for key, level, count in stocked if key == variant.key})
            is_paused = time.monotonic() < self._paused_until.get(variant, 0)
            if not is_paused and (free_places := sizes - taken):
                room[variant] = free_places
        return room

    async def _add_batch(self, variant: Variant, free_places: Counter[str]) -> None:
        found = []
        for _ in range(_CANDIDATES_PER_BATCH):
            if not (wanted := list(+free_places)):
                break
            setup = random_setup(variant)
            job = partial(solver_jobs.grade_deal, setup, wanted, PROOF_BUDGET)
            if (grade := await STOCKING.run_async(job)) is None:
                self._misses[variant] += 1
                continue
            self._misses[variant] = 0
            free_places[grade] -= 1
            found.append(StockedDeal(deal=setup.deal_number, variant=variant.key, difficulty=grade))
        if self._misses[variant] >= MAX_CANDIDATES:
            logger.warning("No deals of %s were found to fill the stock with", variant.key)
            self._misses[variant] = 0
            self._paused_until[variant] = time.monotonic() + _PAUSE_S
        await in_thread(StockedDeal.objects.bulk_create, found, ignore_conflicts=True)
