"""Bringing the projections up to date."""

from games.jobs.running import do_due_work


def catch_up() -> None:
    """For commands and tests, which cannot wait for a server."""
    do_due_work()
