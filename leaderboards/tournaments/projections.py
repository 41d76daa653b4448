from games.jobs.projections import Projection
from leaderboards.tournaments.updating import mark_all_standings_stale


def _repair(_: None) -> list[str]:
    mark_all_standings_stale()
    return []


PROJECTIONS = [Projection(_repair)]
