"""Restoring a backup, from this or any earlier version, into an empty database."""

import gzip
import json
import zlib
from collections.abc import Iterator
from itertools import groupby
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from config.backups import FORMAT, BackupError
from config.backups.sessions import carry_sessions_over
from config.backups.tables import load, models_by_table
from config.management.progress import dots
from config.management.upgrading import upgrade_database

_BAD_FILE = (
    OSError,
    EOFError,
    zlib.error,
    ValueError,
    LookupError,
    ValidationError,
    IntegrityError,
)


def restore_backup(file: IO[bytes]) -> bool:
    """Loads all rows or none. Returns whether its players are still signed in."""
    try:
        with gzip.open(file, "rt", encoding="ascii") as text:
            lines = map(json.loads, text)
            header = next(lines, None)
            if not isinstance(header, dict) or header.get("format") != FORMAT:
                raise BackupError("This is not a backup, or it is from a later version")
            models = _create_tables([(app, name) for app, name in header["migrations"]])
            with dots(), transaction.atomic():
                _load_rows(models, lines)
                signed_in = carry_sessions_over(header, models)
    except _BAD_FILE as error:
        raise BackupError(f"This is not a backup, or it is damaged: {error}") from None
    upgrade_database(back_up=False)
    return signed_in


def _create_tables(migrations: list[tuple[str, str]]) -> dict[str, type[Model]]:
    """Replace the database's tables with empty ones, as they were when the backup was made."""
    loader = MigrationExecutor(connection).loader
    if unknown := [name for name in migrations if name not in loader.graph.nodes]:
        raise BackupError(f"This backup is from a later version, which has {unknown[0]}")
    tables = connection.introspection.table_names()
    # An earlier version may have migrated this database, when its tables had other names.
    applied = [name for name in loader.applied_migrations if name in loader.graph.nodes]
    ours = models_by_table(loader.project_state().apps)
    ours |= models_by_table(loader.project_state(applied).apps)
    for model in (ours[table] for table in tables if table in ours):
        if model._meta.label == settings.AUTH_USER_MODEL and model._base_manager.exists():
            raise BackupError("This database has players already. Restore into an empty one")
    if foreign := set(tables) - {"django_migrations", *ours}:
        raise BackupError(f"This database has another program's table: {min(foreign)}")
    print("Restoring the tables", flush=True)
    with connection.schema_editor() as editor:
        for table in tables:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})

    executor = MigrationExecutor(connection)
    every_step = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [(step, back) for step, back in every_step if (step.app_label, step.name) in migrations]
    return models_by_table(executor.migrate(migrations, plan).apps)


def _load_rows(models: dict[str, type[Model]], lines: Iterator[Any]) -> None:
    # A migration may have inserted rows, which the backup has too.
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), [*models]))
    header: dict[str, Any] = {}
    for are_rows, group in groupby(lines, lambda line: isinstance(line, list)):
        if not are_rows:
            *_, header = group
            continue
        by_column = {field.column: field for field in models[header["table"]]._meta.fields}
        fields = [by_column[column] for column in header["columns"]]
        print(f"  {header['table']}...", end="", flush=True)
        load(header["table"], header["columns"], (_prepare_row(fields, row) for row in group))
        print(f" {models[header['table']]._base_manager.count()}", flush=True)
    if "end" not in header:
        raise EOFError("it is cut short")
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [*models.values()]):
            cursor.execute(statement)


def _prepare_row(fields: list[Any], row: list[Any]) -> list[Any]:
    return [
        None if value is None else field.get_db_prep_save(field.to_python(value), connection)
        for field, value in zip(fields, row, strict=True)
    ]
