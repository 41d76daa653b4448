"""Adding up the spectators of all processes."""

import secrets
from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, Sum
from django.utils import timezone

from games.watching.models import SpectatorCount

RENEW_EVERY_S = 5
_STALE_AFTER = timedelta(seconds=3 * RENEW_EVERY_S)
_THIS_PROCESS = secrets.token_hex(8)


@transaction.atomic
def report(watching: Mapping[str, int]) -> None:
    now = timezone.now()
    SpectatorCount.objects.filter(
        Q(process=_THIS_PROCESS) | Q(counted_at__lt=now - _STALE_AFTER)
    ).delete()
    SpectatorCount.objects.bulk_create(
        SpectatorCount(process=_THIS_PROCESS, subject=subject, watching=count, counted_at=now)
        for subject, count in watching.items()
    )


def totals() -> dict[str, int]:
    fresh = SpectatorCount.objects.filter(counted_at__gte=timezone.now() - _STALE_AFTER)
    return dict(fresh.values_list("subject").annotate(Sum("watching")))
