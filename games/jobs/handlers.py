"""What an app's `jobs.py` declares: how each kind of job is done, and its periodic tasks."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import datetime
from typing import Any, NamedTuple

from games.infra.db_threads import Threads
from games.infra.declarations import declared

QUICK = Threads("quick-jobs", 1)
"""For work that players wait for. The kinds take short turns."""
SLOW = Threads("slow-jobs", 4)
"""For work that can take seconds."""


class Work(NamedTuple):
    """The jobs of one kind and key that are done together."""

    key: str
    details: Sequence[str] = ("",)
    """One for each job."""
    ids: Sequence[int] = ()
    bulk: bool = False
    tries: int = 0
    """How many have failed."""


class Failure(Exception):
    """A failure that a handler expects, and so is not logged with a traceback."""

    def __init__(self, cause: str, *, retry: bool = True, not_before_s: float = 0) -> None:
        super().__init__(cause)
        self.retry, self.not_before_s = retry, not_before_s


@dataclass(frozen=True)
class _Handler:
    kind: str
    run: Callable[[Any], datetime | Awaitable[datetime | None] | None]
    """It takes a `Work`. If it returns a time, the jobs are due again then."""
    _: KW_ONLY
    retry_after_s: Sequence[float] = (1, 5, 30, 120, 600)
    """The waits after each failure. After one more, the jobs are set aside."""
    pause_s: float = 0
    """After a turn, a process leaves the kind, or a long job's key, for so long, to merge more."""
    pause_factor: float = 0
    """And also for so many times as long as the turn took, up to 30 seconds."""
    server_only: bool = False
    """It needs the solver or the network, so `do_due_work` leaves it unless asked by name."""


@dataclass(frozen=True, kw_only=True)
class Handler(_Handler):
    """Does a job exactly once: `run` is called in the transaction that deletes it.

    On SQLite moves wait for that transaction, so it must take only milliseconds.
    """

    prepare: Callable[[Work], Any] | None = None
    """Reads and computes without blocking moves. `run` then takes its answer."""
    threads: Threads = QUICK
    vital: bool = False
    """The health check fails while such jobs are not getting done."""


@dataclass(frozen=True, kw_only=True)
class LongHandler(_Handler):
    """Does a job at least once, outside any transaction. `run` may be a coroutine function.

    Only one process works on a key at a time, and a key's later jobs wait for one that is retried.
    """

    at_once: int = 1
    """How many keys a process may work on at once."""
    merge: bool = True
    """Otherwise a key's jobs are done one by one, the oldest first."""


@dataclass(frozen=True)
class Periodic:
    """A task that each process runs when it starts, and one of them runs at each interval.

    It finds its own work, and must be safe in several processes at once. A plain function that
    returns true is run again, and the jobs that it adds are bulk work.
    """

    run: Callable[[], bool | None] | Callable[[], Awaitable[None]]
    _: KW_ONLY
    every_s: float
    threads: Threads = SLOW
    in_every_process: bool = False
    projection: bool = False
    """It keeps a projection up to date, so `do_due_work` runs it too."""

    @property
    def name(self) -> str:
        return f"{self.run.__module__}.{self.run.__qualname__}"


def handlers() -> dict[str, Handler | LongHandler]:
    """By kind."""
    return {one.kind: one for one in declared("jobs", "JOBS") if not isinstance(one, Periodic)}


def periodic_tasks() -> list[Periodic]:
    return [one for one in declared("jobs", "JOBS") if isinstance(one, Periodic)]
