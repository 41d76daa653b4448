"""The loop that does a server process's share of the jobs and the periodic tasks."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from datetime import timedelta
from functools import partial
from inspect import iscoroutinefunction
from typing import Any

from django.core.cache import cache
from django.utils import timezone

from games.infra.background import log_failure
from games.infra.db_threads import in_thread, threads_in_use
from games.infra.pubsub import Topic, hub
from games.jobs import claims, running
from games.jobs.handlers import (
    QUICK,
    SLOW,
    Handler,
    LongHandler,
    Periodic,
    Work,
    handlers,
    periodic_tasks,
)
from games.jobs.queue import in_bulk
from games.refusal import Refusal

logger = logging.getLogger(__name__)

# A process is woken for the jobs that it adds itself. This finds those of commands, and of
# processes that have stopped.
_POLL_EVERY_S = 1
_LONGEST_PAUSE_S = 30
_LONGEST_GAP_S = 0.05
# During an upgrade, this leaves a newer process the time to take a job of a new kind.
_UNKNOWN_AFTER = timedelta(seconds=10)


class Worker:
    def __init__(self) -> None:
        self._handlers = handlers()
        self._tasks: set[asyncio.Task[None]] = set()
        # For each kind that is being worked on: whether to look for its jobs once more.
        self._look_again: dict[str, bool] = {}
        self._paused_keys: dict[str, set[str]] = {kind: set() for kind in self._handlers}
        self._room = {
            kind: asyncio.Semaphore(handler.at_once)
            for kind, handler in self._handlers.items()
            if isinstance(handler, LongHandler)
        }

    async def run(self) -> None:
        # The sockets have other threads, so that none of this keeps a handshake waiting.
        threads_in_use.set(SLOW)
        try:
            with hub.listen(Topic.JOBS) as mailbox:
                self._start(self._repeat("Reading the queue", self._poll, _POLL_EVERY_S))
                for task in periodic_tasks():
                    self._start(self._run_periodically(task))
                while True:
                    for _, kind in await mailbox.collect():
                        # During a key's pause, this leaves the other keys to the poll.
                        if not self._paused_keys.get(kind):
                            self._look_for(kind)
        finally:
            for started in self._tasks:
                started.cancel()

    def _start(self, coroutine: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(coroutine))
        task.add_done_callback(self._tasks.discard)

    async def _repeat(self, name: str, step: Callable[[], Awaitable[None]], every_s: float) -> None:
        while True:
            with log_failure(name):
                await step()
            await asyncio.sleep(every_s)

    async def _poll(self) -> None:
        due_times, now = await QUICK.run(claims.next_due_times), timezone.now()
        for kind, due_at in due_times.items():
            wait_s = max((due_at - now).total_seconds(), 0)
            if kind not in self._handlers:
                if due_at < now - _UNKNOWN_AFTER:
                    await QUICK.run(running.refuse_unknown, kind)
            elif wait_s <= _POLL_EVERY_S:
                self._start(self._look_after(wait_s, kind))

    async def _look_after(self, wait_s: float, kind: str) -> None:
        await asyncio.sleep(wait_s)
        self._look_for(kind)

    def _look_for(self, kind: str) -> None:
        if kind not in self._look_again and kind in self._handlers:
            self._start(self._work_through(self._handlers[kind]))
        self._look_again[kind] = True

    async def _work_through(self, handler: Handler | LongHandler) -> None:
        with log_failure(f"Doing the jobs {handler.kind}"):
            while self._look_again[handler.kind]:
                self._look_again[handler.kind] = False
                if await self._take_turn(handler):
                    self._look_again[handler.kind] = True
        del self._look_again[handler.kind]

    async def _take_turn(self, handler: Handler | LongHandler) -> bool:
        """Returns whether more may be due."""
        if isinstance(handler, Handler):
            began_at = time.monotonic()
            if not (more := await handler.threads.run(running.take_turn, handler)):
                await _pause(handler, began_at)
            return more
        async with self._room[handler.kind]:
            paused = self._paused_keys[handler.kind].copy()
            work = await in_thread(claims.lease_next, handler, paused)
        if work is not None:
            await self._room[handler.kind].acquire()
            self._start(self._do_leased(handler, work))
        return work is not None

    async def _do_leased(self, handler: LongHandler, work: Work) -> None:
        began_at = time.monotonic()
        with log_failure(f"The job {handler.kind} of {work.key!r}"):
            if iscoroutinefunction(handler.run):
                await _do_on_loop(handler, work)
            else:
                await in_thread(running.do_leased, handler, work)
        if work.bulk:
            # A gap between thousands of them leaves SQLite's write lock to the moves.
            await asyncio.sleep(min(time.monotonic() - began_at, _LONGEST_GAP_S))
        self._paused_keys[handler.kind].add(work.key)
        self._room[handler.kind].release()
        await _pause(handler, began_at)
        self._paused_keys[handler.kind].discard(work.key)
        self._look_for(handler.kind)

    async def _run_periodically(self, task: Periodic) -> None:
        threads_in_use.set(task.threads)
        with log_failure(task.name):
            await _run_until_done(task)
        await asyncio.sleep(task.every_s)
        await self._repeat(task.name, partial(_run_if_our_turn, task), task.every_s)


async def _pause(handler: Handler | LongHandler, began_at: float) -> None:
    if pause_s := handler.pause_s + handler.pause_factor * (time.monotonic() - began_at):
        await asyncio.sleep(min(pause_s, _LONGEST_PAUSE_S))


async def _do_on_loop(handler: LongHandler, work: Work) -> None:
    assert iscoroutinefunction(handler.run)
    try:
        with claims.keep_leased(work):
            again_at = await handler.run(work)
    except Refusal:
        # The database or the solver is down, which is not the job's fault. Its lease will run out.
        raise
    except Exception as error:
        await in_thread(claims.fail, handler.kind, work, error, handler.retry_after_s)
    else:
        await in_thread(claims.finish, work, again_at)


async def _run_if_our_turn(task: Periodic) -> None:
    if task.in_every_process or await in_thread(_is_our_turn, task):
        await _run_until_done(task)


def _is_our_turn(task: Periodic) -> bool:
    """The processes share the cache. While it is down, each of them runs the task."""
    key = f"periodic:{task.name}"
    return cache.add(key, True, timeout=0.9 * task.every_s) or cache.get(key) is None


async def _run_until_done(task: Periodic) -> None:
    if iscoroutinefunction(task.run):
        await task.run()
    else:
        while await in_thread(in_bulk()(task.run)):
            pass
