from django.db.models import F
from django.utils import timezone

from games.competitions.models import Competition
from games.jobs.projections import Projection
from leaderboards.placings.placing import repair


def _opened() -> list[str]:
    """Parts come first, because the placings of their whole follow from theirs."""
    opened = Competition.objects.filter(opens_at__lte=timezone.now())
    return list(opened.order_by(F("part_of").asc(nulls_last=True)).values_list("pk", flat=True))


PROJECTIONS = [Projection(repair, _opened, "competition")]
