"""Triggers with which the database itself keeps a table append-only.

They are installed after every `migrate` rather than by one migration, because SQLite drops a
table's triggers whenever a later migration rebuilds it.
"""

from collections.abc import Sequence

from django.db import connections


def keep_append_only(using: str, table: str, noun: str, key: Sequence[str]) -> None:
    connection = connections[using]
    if table in connection.introspection.table_names():
        on_sqlite = connection.vendor == "sqlite"
        with connection.cursor() as cursor:
            for statement in (
                _for_sqlite(table, noun, key) if on_sqlite else _for_postgres(table, noun)
            ):
                cursor.execute(statement)


def _for_sqlite(table: str, noun: str, key: Sequence[str]) -> list[str]:
    abort = f"BEGIN SELECT RAISE(ABORT, '{noun}s are append-only'); END"
    same_key = " AND ".join(f"{column} = NEW.{column}" for column in key)
    return [
        f"CREATE TRIGGER IF NOT EXISTS {noun}_no_update BEFORE UPDATE ON {table} {abort}",
        f"CREATE TRIGGER IF NOT EXISTS {noun}_no_delete BEFORE DELETE ON {table} {abort}",
        # INSERT OR REPLACE deletes the old row without firing the delete trigger.
        f"""CREATE TRIGGER IF NOT EXISTS {noun}_no_replace BEFORE INSERT ON {table}
            WHEN EXISTS (SELECT 1 FROM {table} WHERE {same_key}) {abort}""",
    ]


def _for_postgres(table: str, noun: str) -> list[str]:
    return [
        f"""CREATE OR REPLACE FUNCTION refuse_{noun}_change() RETURNS trigger LANGUAGE plpgsql AS $$
            BEGIN RAISE '{noun}s are append-only' USING ERRCODE = 'integrity_constraint_violation';
            END $$""",
        f"""CREATE OR REPLACE TRIGGER {noun}_no_change
            BEFORE UPDATE OR DELETE OR TRUNCATE ON {table}
            FOR EACH STATEMENT EXECUTE FUNCTION refuse_{noun}_change()""",
    ]
