from games.jobs.projections import Projection
from games.knockouts.models import Knockout
from leaderboards.knockouts.advancing import repair


def _knockout_ids() -> list[str]:
    return list(Knockout.objects.values_list("pk", flat=True))


PROJECTIONS = [Projection(repair, _knockout_ids, "knockout")]
