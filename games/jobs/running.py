"""Doing jobs in the calling thread."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from inspect import iscoroutinefunction
from typing import cast

from asgiref.sync import async_to_sync
from django.db import connection, transaction
from django.utils import timezone

from games.infra.background import give_way
from games.infra.db_threads import OUTAGES
from games.jobs import claims, health
from games.jobs.handlers import QUICK, Failure, Handler, LongHandler, Work, handlers, periodic_tasks
from games.jobs.queue import enqueue, in_bulk, retry, waiting

# After this, other kinds get their turn, and jobs that have arrived meanwhile go before bulk work.
_TURN_S = 0.05
_ASK_AGAIN_S = 0.5
_UNKNOWN_KIND_RETRY_AFTER_S = (60, 600)


def do_due_work(*kinds: str) -> None:
    """Do the jobs that are due, and all that they lead to. It is for commands and tests.

    Without `kinds`, it does every kind that needs no server, and the periodic projections.
    """
    known = handlers()
    chosen = [known[kind] for kind in kinds or known if kinds or not known[kind].server_only]
    tasks = [] if kinds else [task for task in periodic_tasks() if task.projection]
    while True:
        # In the apps' order, so that a job seldom comes before one that it has to wait for.
        while _do_first_due(chosen):
            pass
        for task in tasks:
            while task.run():
                pass
        if not (tasks and _do_first_due(chosen)):
            return


def take_turn_at(kind: str) -> None:
    """For a request whose next page shows what such jobs do."""
    if isinstance(handler := handlers()[kind], Handler):
        take_turn(handler)
    elif work := claims.lease_next(handler):
        do_leased(handler, work)


@contextmanager
def in_place_of(kind: str, key: str = "") -> Iterator[list[str]]:
    """For a command that does all the work of a long job's key itself, and so must do it alone.

    It waits for any process that is at it. It gives the details of the jobs that it takes over.
    """
    handler = handlers()[kind]
    assert isinstance(handler, LongHandler)
    while True:
        with transaction.atomic():
            retry(waiting(kind).filter(key=key).exclude(error=""))
            # If the command dies, this job leaves the work to a server.
            enqueue(kind, key)
            if work := claims.lease(handler, key):
                break
            transaction.set_rollback(True)
        time.sleep(_ASK_AGAIN_S)
    with claims.keep_leased(work), in_bulk():
        yield list(work.details[:-1])
    claims.finish(work, None)


def take_turn(handler: Handler) -> bool:
    """Do due jobs for a short while. Returns whether more may be due."""
    batch, began_at = claims.due_work(handler.kind), time.monotonic()
    for work in batch:
        if time.monotonic() > began_at + _TURN_S and work is not batch[0]:
            return True
        try:
            with in_bulk(work.bulk):
                _do_once(handler, work)
        except OUTAGES:
            raise
        except Exception as error:
            claims.fail(handler.kind, work, error, handler.retry_after_s)
            health.note_failure(handler, work, error)
        else:
            health.note_success(handler)
    return sum(len(work.ids) for work in batch) >= claims.BATCH_SIZE


def do_leased(handler: LongHandler, work: Work) -> None:
    run = async_to_sync(handler.run) if iscoroutinefunction(handler.run) else handler.run
    try:
        with claims.keep_leased(work), in_bulk(work.bulk):
            again_at = cast(datetime | None, run(work))
    except OUTAGES:
        raise
    except Exception as error:
        claims.fail(handler.kind, work, error, handler.retry_after_s)
    else:
        claims.finish(work, again_at)


def refuse_unknown(kind: str) -> None:
    """Fail the due jobs of a kind that no app handles. A newer process may yet take them."""
    for work in claims.due_work(kind):
        error = Failure("This version does not know that kind of job")
        claims.fail(kind, work, error, _UNKNOWN_KIND_RETRY_AFTER_S)


def _do_first_due(chosen: list[Handler | LongHandler]) -> bool:
    """Returns whether any job was due."""
    now = timezone.now()
    due = {kind for kind, due_at in claims.next_due_times().items() if due_at <= now}
    for handler in (handler for handler in chosen if handler.kind in due):
        if isinstance(handler, Handler):
            take_turn(handler)
            return True
        if work := claims.lease_next(handler):
            do_leased(handler, work)
            return True
    return False


def _do_once(handler: Handler, work: Work) -> None:
    prepare = handler.prepare or (lambda work: work)
    # On SQLite a transaction blocks every move. Elsewhere the claim comes first, so that only one
    # of the processes prepares, unless that would hold a connection for long.
    prepares_first = connection.vendor == "sqlite" or handler.threads is not QUICK
    prepared = prepare(work) if prepares_first else None
    with give_way(work.bulk), transaction.atomic():
        if not claims.take(work):
            transaction.set_rollback(True)
            return
        again_at = handler.run(prepared if prepares_first else prepare(work))
        if isinstance(again_at, datetime):
            for detail in dict.fromkeys(work.details):
                enqueue(handler.kind, work.key, detail=detail, due_at=again_at)
