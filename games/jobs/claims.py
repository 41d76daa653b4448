"""Taking jobs from the queue, so that no two processes do the same one, and putting them back.

The statements that every result passes through are plain SQL, which costs a fifth of the ORM's.
"""

import logging
import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from zlib import crc32

from django.db import connection, transaction
from django.db.models import Min, QuerySet
from django.utils import timezone

from games.infra.db_threads import OUTAGES
from games.infra.plain_sql import rows
from games.jobs.handlers import Failure, LongHandler, Work
from games.jobs.models import Job

logger = logging.getLogger(__name__)

BATCH_SIZE = 100
LEASE = timedelta(seconds=20)
"""If the process that holds a long job dies, another takes it after this."""
_RENEW_EVERY_S = 5
_MOST_MERGED = 5000
_LONGEST_ERROR = 500

_DUE = f"""
    SELECT id, "key", detail, bulk, tries FROM jobs_job
    WHERE kind = %s AND due_at <= %s AND "key" IN (
        SELECT "key" FROM jobs_job WHERE kind = %s AND due_at <= %s
        ORDER BY bulk, due_at LIMIT {BATCH_SIZE}
    )
    ORDER BY bulk, due_at, id
"""

_NEXT_KEY = """
    SELECT "key" FROM jobs_job
    WHERE kind = %s AND due_at <= %s AND "key" NOT IN (
        SELECT "key" FROM jobs_job WHERE kind = %s AND due_at > %s AND tries > 0
    ) {skipped}
    ORDER BY bulk, due_at LIMIT 1
"""

_Row = tuple[int, str, str, bool, int]


def next_due_times() -> dict[str, datetime]:
    """When each kind's first job is due."""
    waiting = Job.objects.filter(due_at__isnull=False)
    return dict(waiting.values_list("kind").annotate(Min("due_at")))


def due_work(kind: str) -> list[Work]:
    """One batch, the longest overdue first and bulk work last. It claims nothing."""
    by_key: dict[str, list[_Row]] = {}
    for row in rows(_DUE, *(kind, timezone.now()) * 2):
        by_key.setdefault(row[1], []).append(row)
    return [_as_work(jobs) for jobs in by_key.values()]


def take(work: Work) -> bool:
    """Delete the jobs. Returns false if another process has taken any: then roll back."""
    ids = ", ".join(["%s"] * len(work.ids))
    if connection.vendor == "postgresql":
        ids = f"SELECT id FROM jobs_job WHERE id IN ({ids}) FOR UPDATE SKIP LOCKED"
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM jobs_job WHERE id IN ({ids})", list(work.ids))
        return bool(cursor.rowcount == len(work.ids))


def lease_next(handler: LongHandler, skipped: Collection[str] = ()) -> Work | None:
    """Claim the next key that has a job due, and none that is leased or waits to be retried."""
    sql = _NEXT_KEY.format(skipped='AND "key" != %s ' * len(skipped))
    found = rows(sql, *(handler.kind, timezone.now()) * 2, *skipped)
    return lease(handler, found[0][0]) if found else None


def lease(handler: LongHandler, key: str) -> Work | None:
    """Claim a key's jobs if they are free, by counting a try and making them due only later."""
    with transaction.atomic():
        _lock_kind(handler.kind)
        of_key, now = Job.objects.filter(kind=handler.kind, key=key), timezone.now()
        if of_key.filter(tries__gt=0, due_at__gt=now).exists():
            return None
        due = of_key.filter(due_at__lte=now).values_list("id", "key", "detail", "bulk", "tries")
        if not (claimed := list(due.order_by("id")[: _MOST_MERGED if handler.merge else 1])):
            return None
        work = _as_work(claimed)
        _jobs(work).update(due_at=now + LEASE, tries=work.tries + 1)
    return work


@contextmanager
def keep_leased(work: Work) -> Iterator[None]:
    """Renew the lease for as long as the work takes."""
    done = threading.Event()

    def renew() -> None:
        while not done.wait(_RENEW_EVERY_S):
            with suppress(*OUTAGES):
                _jobs(work).update(due_at=timezone.now() + LEASE)
            connection.close()

    threading.Thread(target=renew, name="lease", daemon=True).start()
    try:
        yield
    finally:
        done.set()


def finish(work: Work, again_at: datetime | None) -> None:
    """End a lease, after which the jobs are done, or are due again at that time."""
    if again_at is None:
        _jobs(work).delete()
    else:
        _jobs(work).update(due_at=again_at, tries=0, error="")


def fail(kind: str, work: Work, error: Exception, retry_after_s: Sequence[float]) -> None:
    """Have the jobs tried again later or, if that has been done often enough, set them aside."""
    expected = error if isinstance(error, Failure) else None
    cause = str(error) if expected else f"{type(error).__name__}: {error}"
    due_at = None
    if work.tries < len(retry_after_s) and (expected is None or expected.retry):
        wait_s = max(retry_after_s[work.tries], expected.not_before_s if expected else 0)
        due_at = timezone.now() + timedelta(seconds=wait_s)
    logger.log(
        logging.WARNING if expected and due_at else logging.ERROR,
        "The job %s of %r failed, and %s: %s",
        *(kind, work.key, "will be tried again" if due_at else "is set aside", cause),
        exc_info=None if expected else error,
    )
    _jobs(work).update(due_at=due_at, tries=work.tries + 1, error=cause[:_LONGEST_ERROR])


def _as_work(jobs: Sequence[_Row]) -> Work:
    ids, keys, details, bulk, tries = zip(*jobs, strict=True)
    return Work(keys[0], details, ids, all(bulk), max(tries))


def _jobs(work: Work) -> QuerySet[Job]:
    return Job.objects.filter(pk__in=work.ids)


def _lock_kind(kind: str) -> None:
    """Until the transaction ends. On SQLite, the transaction is such a lock already."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [crc32(kind.encode())])
