"""Whether the jobs that players wait for are getting done."""

import time
from datetime import timedelta

from django.utils import timezone

from games.jobs.handlers import Failure, Handler, Work, handlers
from games.jobs.models import Job

_STALLED_AFTER = timedelta(seconds=60)
# One bad row is no reason to take a server out of service.
_FAILURES_IN_A_ROW = 3
# A server that is out of service gets no new work, and so could never succeed again.
_REMEMBER_FAILURE_S = 300

# For each kind, when each key failed, since this process last did such a job.
_failed_at: dict[str, dict[str, float]] = {}


def note_success(handler: Handler) -> None:
    _failed_at.pop(handler.kind, None)


def note_failure(handler: Handler, work: Work, error: Exception) -> None:
    if handler.vital and not isinstance(error, Failure):
        latest = list(_failed_at.get(handler.kind, {}).items())[-_FAILURES_IN_A_ROW:]
        _failed_at[handler.kind] = dict(latest) | {work.key: time.monotonic()}


def stalled_kind() -> str | None:
    """A vital kind of job that nothing takes, or that fails every time."""
    recently = time.monotonic() - _REMEMBER_FAILURE_S
    for kind, failures in _failed_at.copy().items():
        if sum(failed_at > recently for failed_at in failures.values()) >= _FAILURES_IN_A_ROW:
            return kind
    vital = [kind for kind, one in handlers().items() if isinstance(one, Handler) and one.vital]
    overdue = Job.objects.filter(
        kind__in=vital, bulk=False, due_at__lt=timezone.now() - _STALLED_AFTER
    )
    return next(iter(overdue.values_list("kind", flat=True)[:1]), None)
