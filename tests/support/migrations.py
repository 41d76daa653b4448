"""Taking the test database back to an earlier schema."""

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tests.support.stored import drop_triggers


def migrate_back(app, name):
    """Returns the models of all apps as they then are."""
    # As the `migrate` command does, since they refer to tables that may go.
    drop_triggers()
    MigrationExecutor(connection).migrate([(app, name)])
    loader = MigrationExecutor(connection).loader
    return loader.project_state(list(loader.applied_migrations)).apps
