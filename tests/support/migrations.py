"""Taking the test database back to an earlier schema."""

from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def migrate_back(app, name):
    """Returns the models of all apps as they then are."""
    MigrationExecutor(connection).migrate([(app, name)])
    loader = MigrationExecutor(connection).loader
    return loader.project_state(list(loader.applied_migrations)).apps
