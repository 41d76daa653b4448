"""Background work: one contract for every projection and periodic job."""

import asyncio
import logging
import threading
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from inspect import iscoroutinefunction

from redis import RedisError

from games.infra.db_threads import in_thread
from games.infra.pubsub import Topic, hub
from games.refusal import Refusal

logger = logging.getLogger(__name__)

Job = Callable[[], Awaitable[None]]
_RESTART_AFTER_S = 1
_LONGEST_PAUSE_S = 30

stopping = threading.Event()
"""Set when the server stops. A thread cannot be cancelled, so a long step must check this."""


@dataclass(frozen=True)
class BackgroundTask:
    """Work that every server process does at start-up and then repeatedly.

    `step` finds its own work in the database, so a crash or a lost notification loses nothing. It
    must be safe to run in several processes at once. It returns true if it should run again
    immediately. A plain function runs in a database thread, and a coroutine function on the event
    loop.
    """

    step: Callable[[], bool | None] | Callable[[], Awaitable[None]]
    wake_on: tuple[Topic, ...] = ()
    every_s: float = 2
    """How often it runs when no notification wakes it."""
    pause_factor: float = 0
    """After a step it pauses for this many times as long as the step took, up to 30 seconds."""

    async def run(self) -> None:
        with hub.listen(*self.wake_on) as mailbox:
            while True:
                began_at = time.monotonic()
                if await (self.step() if iscoroutinefunction(self.step) else in_thread(self.step)):
                    continue
                pause_s = self.pause_factor * (time.monotonic() - began_at)
                await asyncio.sleep(min(pause_s, _LONGEST_PAUSE_S))
                await mailbox.collect(within=self.every_s)

    def catch_up(self) -> None:
        """Do all the waiting work now, in this thread. Only for a step that is a plain function."""
        while self.step():
            pass


async def keep_running(job: Job | BackgroundTask) -> None:
    run, name = (
        (job.run, job.step.__qualname__)
        if isinstance(job, BackgroundTask)
        else (job, job.__qualname__)
    )
    while True:
        try:
            await run()
        except RedisError as outage:
            logger.warning("%s is waiting for Redis: %s", name, outage)
        except Refusal as outage:
            logger.warning("%s is waiting: %s", name, outage.__cause__ or outage)
        except Exception:
            logger.exception("%s failed and will be restarted", name)
        await asyncio.sleep(_RESTART_AFTER_S)
