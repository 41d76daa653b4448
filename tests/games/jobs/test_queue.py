import asyncio
import threading
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from games.infra.db_threads import in_thread
from games.jobs import claims, handlers, health, queue, running, worker
from games.jobs.handlers import Failure, Handler, LongHandler, Periodic
from games.jobs.models import Job
from games.jobs.queue import enqueue, in_bulk
from games.jobs.running import do_due_work
from tests.support.stored import at_once


@pytest.fixture
def declare(monkeypatch):
    """Replace the apps' declarations."""
    monkeypatch.setattr(health, "_failed_at", {})
    return lambda *jobs: monkeypatch.setattr(handlers, "declared", lambda *_: jobs)


def broken(work):
    raise KeyError(work.key)


def soon(seconds):
    return timezone.now() + timedelta(seconds=seconds)


@pytest.mark.parametrize("style", [Handler, LongHandler])
def test_a_job_is_done_when_due_and_with_the_others_of_its_key(db, declare, later, style):
    done = []
    declare(style("note", done.append))
    enqueue("note", "a", "b", detail="first")
    enqueue("note", "a", detail="second")
    enqueue("note", "a", detail="third", due_at=soon(60))
    do_due_work()
    assert [work[:2] for work in done] == [("a", ("first", "second")), ("b", ("first",))]
    later(61)
    do_due_work()
    assert done[2][:2] == ("a", ("third",))
    assert not Job.objects.exists()


def test_a_job_is_rolled_back_with_its_cause(db):
    with transaction.atomic():
        enqueue("note", "a")
        transaction.set_rollback(True)
    assert not Job.objects.exists()


def test_scheduling_a_job_again_moves_it(db):
    queue.schedule("note", "a", soon(60))
    queue.schedule("note", "a", due_at := soon(120))
    assert Job.objects.get().due_at == due_at


@pytest.mark.parametrize("style", [Handler, LongHandler])
def test_a_handler_can_ask_to_be_called_again(db, declare, style):
    again_at = soon(5)
    declare(style("note", lambda work: again_at))
    enqueue("note", "a", detail="x")
    do_due_work()
    assert [*Job.objects.values_list("detail", "due_at", "tries")] == [("x", again_at, 0)]


@pytest.mark.parametrize("style", [Handler, LongHandler])
def test_a_failing_job_is_retried_then_set_aside_and_holds_up_no_other(db, declare, later, style):
    tried = []

    def run(work):
        tried.append(work.key)
        return broken(work) if work.key == "bad" else None

    declare(style("note", run, retry_after_s=(10, 100)))
    enqueue("note", "bad", "good")
    for wait_s, count in [(0, 2), (8, 2), (3, 3), (98, 3), (3, 4), (9999, 4)]:
        later(wait_s)
        do_due_work()
        assert len(tried) == count
    assert queue.set_aside().get().error == "KeyError: 'bad'"
    assert not queue.waiting("note").exists()
    declare(style("note", tried.append))
    assert queue.retry(queue.set_aside()) == 1
    do_due_work()
    assert not Job.objects.exists()


def test_a_failure_undoes_what_the_handler_wrote(db, declare):
    declare(Handler("note", lambda work: (enqueue("next", "a"), broken(work))))
    enqueue("note", "a")
    do_due_work()
    assert Job.objects.get().kind == "note"


def test_a_job_of_an_unknown_kind_is_set_aside(db, later):
    enqueue("from_the_future", "a")
    for _ in range(3):
        running.refuse_unknown("from_the_future")
        later(601)
    assert "does not know" in queue.set_aside().get().error


def test_bulk_work_and_all_that_it_leads_to_goes_last(db, declare):
    done = []
    declare(
        Handler("first", lambda work: enqueue("second", work.key)),
        Handler("second", lambda work: done.append(work.key)),
    )
    with in_bulk():
        enqueue("first", "one of many")
    enqueue("first", *map(str, range(60)))
    do_due_work("first")
    enqueue("first", "stranger")
    do_due_work()
    assert (done[0], len(done)) == ("stranger", 62)


def test_a_leased_key_is_left_to_its_process_until_the_lease_runs_out(db, later):
    handler = LongHandler("note", broken, merge=False)
    enqueue("note", "a", detail="first")
    assert claims.lease_next(handler).details == ("first",)
    enqueue("note", "a", detail="second")
    assert claims.lease_next(handler) is None
    later(claims.LEASE.total_seconds() + 1)
    assert claims.lease_next(handler).details == ("first",)


@pytest.mark.parametrize("style", [Handler, LongHandler])
def test_workers_at_once_do_each_job_once(committed_db, declare, style):
    done = []
    declare(style("note", lambda work: done.append(work.key)))
    enqueue("note", *(keys := [f"{number:02}" for number in range(30)]))
    at_once(do_due_work, 3)
    assert sorted(done) == keys


def test_health_fails_while_vital_jobs_wait_or_all_fail(db, declare, later):
    declare(Handler("note", broken, vital=True))
    enqueue("note", "a")
    assert health.stalled_kind() is None
    later(61)
    assert health.stalled_kind() == "note"
    do_due_work()
    assert health.stalled_kind() is None
    enqueue("note", "b", "c")
    do_due_work()
    assert health.stalled_kind() == "note"
    declare(Handler("note", lambda work: None, vital=True))
    later(2)
    do_due_work()
    assert health.stalled_kind() is None


def test_an_expected_failure_can_set_its_own_wait_or_none(db, declare):
    def run(work):
        raise Failure("Busy", retry=work.key == "later", not_before_s=500)

    declare(Handler("note", run))
    enqueue("note", "later", "never")
    do_due_work()
    assert queue.waiting("note").get().due_at > soon(490)
    assert (queue.set_aside().get().key, queue.set_aside().get().error) == ("never", "Busy")


def test_slow_work_keeps_neither_quick_jobs_nor_sockets_waiting(committed_db, declare):
    release, done = threading.Event(), threading.Event()
    slow = [Periodic(lambda: not release.wait(20), every_s=60) for _ in range(6)]
    declare(*slow, Handler("note", lambda work: done.set()))

    async def scene():
        task = asyncio.create_task(worker.Worker().run())
        await asyncio.sleep(0.05)
        try:
            await asyncio.wait_for(in_thread(enqueue, "note", "a"), 10)
            assert await asyncio.to_thread(done.wait, 10)
        finally:
            release.set()
            task.cancel()
            await handlers.QUICK.run(Job.objects.count)

    asyncio.run(scene())


def test_only_one_process_has_a_periodic_tasks_turn():
    task = Periodic(do_due_work, every_s=60)
    assert [worker._is_our_turn(task) for _ in range(3)] == [True, False, False]
