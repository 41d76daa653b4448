"""Migrating the database, with progress for whoever waits for it."""

import sys

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from config.management.progress import dots


def upgrade_database(*, back_up: bool = True) -> None:
    """Apply the waiting migrations. Each is printed, unless the database is new and empty."""
    executor = MigrationExecutor(connection)
    steps = executor.migration_plan(executor.loader.graph.leaf_nodes())
    if not (steps and executor.loader.applied_migrations):
        call_command("migrate", interactive=False, verbosity=0)
        return
    print(f"Upgrading the database. Steps: {len(steps)}", flush=True)
    with dots():
        call_command("migrate", interactive=False, no_backup=not back_up)
    sys.stdout.flush()
