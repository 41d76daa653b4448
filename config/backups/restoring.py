"""Filling an empty database from a backup of this version, or of any earlier one."""

import gzip
import json
import zlib
from collections.abc import Iterator
from itertools import groupby
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from config.backups import FORMAT, BackupError
from config.backups.tables import load, models_by_table, secret_keys_mark
from games.players.models import Player

_DAMAGE = (OSError, EOFError, zlib.error, ValueError, LookupError, ValidationError, IntegrityError)


def restore_backup(file: IO[bytes]) -> bool:
    """All of it or none. Returns whether the secret key is the one that it was made with."""
    try:
        with gzip.open(file, "rt", encoding="ascii") as text:
            lines = map(json.loads, text)
            heading = next(lines, None)
            if not isinstance(heading, dict) or heading.get("format") != FORMAT:
                raise BackupError("This is no backup, or one from a later version")
            models = _make_tables([(app, name) for app, name in heading["migrations"]])
            with transaction.atomic():
                _fill(models, lines)
    except _DAMAGE as error:
        raise BackupError(f"This is no backup, or it is damaged: {error}") from None
    call_command("migrate", interactive=False, verbosity=0)
    return bool(heading["secret_key"] == secret_keys_mark())


def _make_tables(migrations: list[tuple[str, str]]) -> dict[str, type[Model]]:
    """As they were when the backup was made."""
    loader = MigrationExecutor(connection).loader
    if unknown := [name for name in migrations if name not in loader.graph.nodes]:
        raise BackupError(f"This backup is from a later version, which has {unknown[0]}")
    tables = connection.introspection.table_names()
    if Player._meta.db_table in tables and Player.objects.exists():
        raise BackupError("This database has players already. Restore into an empty one")
    ours = {"django_migrations", *models_by_table(loader.project_state().apps)}
    if strange := set(tables) - ours:
        raise BackupError(f"This database has a table of something else: {min(strange)}")
    with connection.schema_editor() as editor:
        for table in tables:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})

    executor = MigrationExecutor(connection)
    every_step = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [(step, back) for step, back in every_step if (step.app_label, step.name) in migrations]
    return models_by_table(executor.migrate(migrations, plan).apps)


def _fill(models: dict[str, type[Model]], lines: Iterator[Any]) -> None:
    heading: dict[str, Any] = {}
    for are_rows, alike in groupby(lines, lambda line: isinstance(line, list)):
        if not are_rows:
            *_, heading = alike
            continue
        by_column = {field.column: field for field in models[heading["table"]]._meta.fields}
        fields = [by_column[column] for column in heading["columns"]]
        load(heading["table"], heading["columns"], (_stored(fields, row) for row in alike))
    if "end" not in heading:
        raise EOFError("it stops short")
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [*models.values()]):
            cursor.execute(statement)


def _stored(fields: list[Any], row: list[Any]) -> list[Any]:
    return [
        None if value is None else field.get_db_prep_save(field.to_python(value), connection)
        for field, value in zip(fields, row, strict=True)
    ]
