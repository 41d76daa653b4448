"""Recording an activity, and forgetting it once it is old."""

import json
from collections.abc import Collection
from datetime import timedelta

from django.dispatch import Signal
from django.utils import timezone

from games.activity.models import Activity
from games.infra.background import short_transaction

KEPT_FOR = timedelta(days=90)
_MOST_BYTES = 8000
_ROWS_PER_DELETE = 500

recorded = Signal()
"""Sent with each new `activity` and its `readers`, in its transaction."""


def record(
    kind: str,
    *,
    club_id: str | None = None,
    competition_id: str = "",
    readers: Collection[str] | None = None,
    **params: object,
) -> Activity:
    """Call it in the transaction of the cause. `params` are ids and numbers, never names.

    `readers` are the ids of a few players whose inboxes get it at once. Without them, a job finds
    the readers that its kind declares.
    """
    if len(json.dumps(params)) > _MOST_BYTES:
        raise ValueError(f"The parameters of an activity may take {_MOST_BYTES} bytes at most")
    activity = Activity.objects.create(
        kind=kind, club_id=club_id, competition_id=competition_id, params=params
    )
    recorded.send(Activity, activity=activity, readers=readers)
    return activity


def forget_old_activities() -> bool:
    """Delete one batch, and return whether more may be waiting."""
    old = Activity.objects.filter(happened_at__lt=timezone.now() - KEPT_FOR)
    if ids := list(old.values_list("pk", flat=True)[:_ROWS_PER_DELETE]):
        with short_transaction():
            Activity.objects.filter(pk__in=ids).delete()
    return len(ids) == _ROWS_PER_DELETE
