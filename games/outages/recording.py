"""Writing and reading the record. An outage is a gap between two heartbeats of any servers."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.db import connection, transaction
from django.dispatch import Signal
from django.utils import timezone

from games.infra.db_threads import log_and_continue
from games.outages.models import Heartbeat, Outage

logger = logging.getLogger(__name__)

SHORTEST_OUTAGE = timedelta(seconds=2)
# Only outages that follow each other with no time to reconnect matter together.
_OUTAGES_READ = 50

outage_recorded = Signal()
"""Sent once with `outage`, in the transaction that stores it, for each engine to move deadlines."""


@dataclass(frozen=True)
class Record:
    """What a process last learned from the database."""

    confirmed_until: datetime
    """Every outage that began before this has been stored, and has moved its deadlines."""
    outages: list[Outage]
    """The latest first. One that is still going on is unsaved."""

    @property
    def is_down(self) -> bool:
        return bool(self.outages) and self.outages[0].pk is None

    def with_ongoing_outage(self) -> "Record":
        """For a process that cannot write. Unless another one can, the site is down."""
        if (now := timezone.now()) - self.confirmed_until <= SHORTEST_OUTAGE:
            return self
        ongoing = Outage(began_at=self.confirmed_until, ended_at=now)
        return replace(self, outages=[ongoing, *self.outages])

    def down_since(self, instant: datetime, started_at: datetime) -> datetime | None:
        """When the outage that covers `instant` began, for a game that started before its end."""
        since = None
        for outage in self.outages:
            if outage.covers(since or instant) and started_at < outage.ended_at:
                since = outage.began_at
        return since


def read_record() -> Record:
    now = timezone.now()
    last_beat = Heartbeat.objects.values_list("at", flat=True).first() or now
    outages = list(Outage.objects.order_by("-ended_at")[:_OUTAGES_READ])
    return Record(min(last_beat, now), outages)


def note_still_up() -> None:
    """The heartbeat of a process that knows that it has been up since its last one."""
    with _without_sync():
        Heartbeat.objects.update(at=timezone.now())


@transaction.atomic
def note_back_up() -> None:
    """The heartbeat of a process that has just started, or missed one. It records any outage."""
    rows = Heartbeat.objects.select_for_update()
    heartbeat, _ = rows.get_or_create(pk=1, defaults={"at": timezone.now()})
    if (now := timezone.now()) - heartbeat.at > SHORTEST_OUTAGE:
        outage = Outage.objects.create(began_at=heartbeat.at, ended_at=now)
        logger.warning("No server could take moves from %s to %s", heartbeat.at, now)
        # Even if an engine fails, the heartbeat must go on, or nothing would ever end again.
        with log_and_continue("put off the deadlines in an outage"), transaction.atomic():
            outage_recorded.send(Outage, outage=outage)
    Heartbeat.objects.update(at=timezone.now())


@contextmanager
def _without_sync() -> Iterator[None]:
    """Commit without waiting for the disk, so that an idle site does not sync it every second.

    A power cut can lose only the heartbeats since the last other commit.
    """
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET LOCAL synchronous_commit = off")
                yield
            return
        # The connection is the heartbeat's own, so this need not be set back.
        cursor.execute("PRAGMA synchronous=NORMAL")
        yield
