"""The Prometheus metrics that are read on demand: stored moves, and the lengths of the queues."""

from collections.abc import Iterator
from contextlib import suppress

from django.db import connection
from prometheus_client import REGISTRY
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from games.infra.db_threads import OUTAGES
from games.jobs.queue import set_aside, waiting
from games.store.appending import RECORD_RESULT
from games.store.writer import Writer
from leaderboards.moderation.models import Case
from leaderboards.results.changes import RANK_PLAYER
from leaderboards.results.game_results import CHECK_WIN


class _QueueCollector(Collector):
    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    def collect(self) -> Iterator[Metric]:
        yield CounterMetricFamily(
            "freecell_moves", "Commands stored as events by this process.", self._writer.stored
        )
        queues = GaugeMetricFamily(
            "freecell_queue",
            "Queued work. The writer's is per process, the rest site-wide.",
            labels=["name"],
        )
        queues.add_metric(["writer"], self._writer.waiting)
        with suppress(*OUTAGES):
            for name, rows in [
                ("unsettled", waiting(RECORD_RESULT)),
                ("unposted", waiting(RANK_PLAYER)),
                ("unscreened", waiting(CHECK_WIN)),
                ("set_aside", set_aside()),
                ("cases", Case.objects.filter(urgency__gt=0)),
            ]:
                queues.add_metric([name], rows.count())
        connection.close()
        yield queues

    def describe(self) -> list[Metric]:
        """Without this, registering would call `collect`, and query the database too early."""
        return []


def register_metrics(writer: Writer) -> None:
    REGISTRY.register(_QueueCollector(writer))
