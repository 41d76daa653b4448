from games.jobs.projections import Projection
from games.tournaments.models import Tournament
from leaderboards.tournaments.updating import repair_standings


def _tournament_ids() -> list[str]:
    return list(Tournament.objects.values_list("pk", flat=True))


PROJECTIONS = [Projection(repair_standings, _tournament_ids, "tournament")]
