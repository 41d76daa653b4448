from games.jobs.projections import Projection
from games.leagues.models import League
from leaderboards.leagues.updating import repair_table


def _league_ids() -> list[str]:
    return list(League.objects.values_list("pk", flat=True))


PROJECTIONS = [Projection(repair_table, _league_ids, "league")]
