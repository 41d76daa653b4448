import asyncio
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count, islice
from threading import Semaphore

import pytest

from games import rules, solver
from games.infra import solver_pools
from games.infra.solver_pools import DEALING, Pool
from games.infra.worker_processes import map_on_all_cores
from games.play import ranked_deals
from games.refusal import Refusal
from tests.support.programs import eventually, is_running


@pytest.fixture
def pool():
    pool = Pool(workers=1, capacity=2)
    yield pool
    pool.stop()


async def test_a_job_runs_in_another_process_and_its_error_comes_back(pool):
    assert await pool.run_async(os.getpid) == pool.run(os.getpid) != os.getpid()
    with pytest.raises(rules.Malformed, match="not a deal"):
        pool.run(partial(rules.deal, 0))


def test_a_full_pool_refuses_and_a_dead_worker_fails_only_its_own_job(pool, tmp_path, monkeypatch):
    worker, admitted, began = pool.run(os.getpid), Semaphore(0), tmp_path / "began"
    began_job = partial(exec, f"open({str(began)!r}, 'w'); import time; time.sleep(60)")
    monkeypatch.setattr(solver_pools, "release_request_slot", admitted.release)
    with ThreadPoolExecutor(2) as threads:
        running = threads.submit(pool.run, began_job)
        assert admitted.acquire(timeout=20)
        waiting = threads.submit(pool.run, os.getpid)
        assert admitted.acquire(timeout=20)
        eventually(began.exists)
        with pytest.raises(Refusal, match="busy — try again"):
            pool.run(os.getpid)
        os.kill(worker, signal.SIGKILL)
        assert running.exception().code == "unavailable"
        assert waiting.result() != worker


async def test_stopping_fails_the_waiting_jobs_too(pool):
    jobs = [asyncio.create_task(pool.run_async(partial(time.sleep, 60))) for _ in "12"]
    await asyncio.sleep(0)
    pool.stop()
    failures = await asyncio.gather(*jobs, return_exceptions=True)
    assert [failure.code for failure in failures] == ["unavailable"] * 2


async def test_a_job_times_out(pool, monkeypatch):
    monkeypatch.setattr(solver_pools, "_TIMEOUT_S", 0.01)
    with pytest.raises(Refusal, match="try again"):
        pool.run(partial(time.sleep, 60))
    with pytest.raises(Refusal, match="stopped — try again"):
        await pool.run_async(os.getpid)


def test_stopping_ends_the_workers(pool):
    worker = pool.run(os.getpid)
    pool.stop()
    eventually(lambda: not is_running(worker))


def test_a_dead_worker_does_not_keep_a_deal_from_being_drawn(db):
    os.kill(DEALING.run(os.getpid), signal.SIGKILL)
    number = ranked_deals.draw_deal(lambda _: False)
    assert 1_000_000 < number < 2**31
    assert solver.solve(rules.deal(number)).verdict is solver.Verdict.WINNABLE


def test_a_deal_that_is_lost_or_beyond_the_budget_is_not_dealt(db, draws):
    budget = ranked_deals.PROOF_BUDGET
    assert solver.solve(rules.deal(11982), budget=budget).verdict is solver.Verdict.UNKNOWN
    draws(781948, 11982, 7)
    assert ranked_deals.draw_deal(lambda _: False) == 7


def test_endless_work_is_mapped_in_order():
    results = map_on_all_cores(hex, count(), batch_size=3)
    assert list(islice(results, 500)) == list(map(hex, range(500)))
    results.close()
