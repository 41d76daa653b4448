"""Adding jobs to the queue, and asking what is in it."""

from collections.abc import Collection, Iterator, Sequence, Sized
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.infra.bulk import Rows, insert
from games.infra.pubsub import Topic, hub
from games.jobs.models import Job

# More jobs than this at once are bulk work.
_MOST_AT_ONCE = 50

_FIELDS = "kind", "key", "detail", "bulk", "due_at"

_in_bulk = ContextVar("in_bulk", default=False)
_gathered = ContextVar[list[Sequence[object]] | None]("gathered", default=None)


def enqueue(kind: str, *keys: str, detail: str = "", due_at: datetime | None = None) -> None:
    """Add a job for each key, in the caller's transaction. It is due now unless told otherwise.

    It never waits for a lock. Jobs of one kind and key that are due together are done as one.
    """
    if not keys:
        return
    if (gathered := _gathered.get()) is None:
        insert(job_rows(kind, keys, detail, due_at), savepoint=False)
    else:
        gathered += job_rows(kind, keys, detail, due_at).values
    transaction.on_commit(lambda: wake(kind))


@contextmanager
def in_one_statement() -> Iterator[None]:
    """Inside a transaction: the jobs that are enqueued meanwhile are inserted only at the end."""
    gathered: list[Sequence[object]] = []
    token = _gathered.set(gathered)
    try:
        yield
    finally:
        _gathered.reset(token)
    insert(Rows(Job, _FIELDS, gathered), savepoint=False)


def schedule(kind: str, key: str, due_at: datetime) -> None:
    """Replace the jobs of this kind and key with one that is due at that time."""
    cancel(kind, key)
    enqueue(kind, key, due_at=due_at)


def cancel(kind: str, *keys: str) -> None:
    Job.objects.filter(kind=kind, key__in=keys).delete()


def job_rows(
    kind: str, keys: Collection[str], detail: str = "", due_at: datetime | None = None
) -> Rows:
    """Jobs for a caller that inserts them along with rows of its own, and then calls `wake`."""
    bulk, due_at = _is_bulk(keys), due_at or timezone.now()
    values = [(kind, key, detail, bulk, due_at) for key in keys]
    return Rows(Job, _FIELDS, values)


def wake(kind: str) -> None:
    """Have this process look for such jobs now, rather than within a second. Thread-safe."""
    hub.publish_in_process(Topic.JOBS, kind)


@contextmanager
def in_bulk(bulk: bool = True) -> Iterator[None]:
    """Jobs that are added meanwhile, and those that they lead to, wait for all others of a kind.

    It is for a change to many games or players at once, which must not delay anyone else's result.
    """
    token = _in_bulk.set(bulk)
    try:
        yield
    finally:
        _in_bulk.reset(token)


def in_bulk_if_many(subjects: Sized) -> AbstractContextManager[None]:
    return in_bulk(_is_bulk(subjects))


def waiting(*kinds: str) -> QuerySet[Job]:
    """The jobs that are yet to be done, or are being done. Those set aside are left out."""
    return Job.objects.filter(kind__in=kinds, due_at__isnull=False)


def set_aside() -> QuerySet[Job]:
    """The jobs that failed so often that they are no longer tried."""
    return Job.objects.filter(due_at=None)


def retry(jobs: QuerySet[Job]) -> int:
    """Make them due now, with all of their tries left. Returns how many there were."""
    return jobs.update(due_at=timezone.now(), tries=0)


def _is_bulk(subjects: Sized) -> bool:
    return _in_bulk.get() or len(subjects) > _MOST_AT_ONCE
