from django.utils import timezone

from games.competitions.models import Competition
from games.jobs.projections import Projection
from leaderboards.placings.placing import repair


def _opened() -> list[str]:
    return list(
        Competition.objects.filter(opens_at__lte=timezone.now()).values_list("pk", flat=True)
    )


PROJECTIONS = [Projection(repair, _opened, "competition")]
