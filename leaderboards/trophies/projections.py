from collections.abc import Iterator

from games.daily.models import Daily
from games.infra.background import give_way
from games.jobs.projections import Projection
from games.jobs.queue import waiting
from leaderboards.boards.sync_entries import SUMMARIZE_DAY
from leaderboards.results.changes import RANK_PLAYER
from leaderboards.trophies.awarding import AWARD, award
from leaderboards.trophies.models import Trophy
from leaderboards.trophies.periods import TrophyPeriod
from leaderboards.trophies.settling import SETTLE


def _every_period() -> list[TrophyPeriod]:
    days = Daily.objects.values_list("date", flat=True)
    awarded = map(TrophyPeriod._make, Trophy.objects.values_list("day", "monthly"))
    return sorted({*map(TrophyPeriod, days), *map(TrophyPeriod.month_of, days), *awarded})


def _repair(period: TrophyPeriod) -> Iterator[str]:
    queued = waiting(RANK_PLAYER, SUMMARIZE_DAY) | waiting(AWARD, SETTLE).filter(key=period.key)
    was_queued = queued.exists()
    with give_way():
        differed = award(period)
    if differed and not (was_queued or queued.exists()):
        yield f"The trophies of {period.key} did not match its leaderboard"


PROJECTIONS = [Projection(_repair, _every_period, "podium")]
