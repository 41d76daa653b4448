"""What `rebuild` and `audit` both do once they have been through the logs."""

from collections.abc import Iterator

from config.management.progress import with_bar
from games.jobs.projections import projections
from games.jobs.queue import in_bulk
from games.jobs.running import do_due_work


def repair_projections() -> Iterator[str]:
    """Yields what was wrong. Each projection trusts only those that were repaired before it."""
    for projection in projections():
        do_due_work()
        parts = list(projection.parts())
        for part in with_bar(parts, len(parts), projection.unit):
            with in_bulk():
                problems = list(projection.repair(part))
            yield from problems
    do_due_work()
