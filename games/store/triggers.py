"""Triggers with which the database itself keeps a table append-only.

They are checked after every `migrate` rather than installed by one migration, because SQLite drops
a table's triggers whenever a later migration rebuilds it.
"""

from collections.abc import Sequence

from django.db import connections
from django.db.backends.utils import CursorWrapper


def keep_append_only(using: str, table: str, noun: str, key: Sequence[str]) -> None:
    """Install the triggers that are missing. If none is, this locks no table."""
    connection = connections[using]
    if table in connection.introspection.table_names():
        with connection.cursor() as cursor:
            if connection.vendor == "sqlite":
                _install_on_sqlite(cursor, table, noun, key)
            else:
                _install_on_postgresql(cursor, table, noun)


def _install_on_sqlite(cursor: CursorWrapper, table: str, noun: str, key: Sequence[str]) -> None:
    create = "CREATE TRIGGER IF NOT EXISTS"
    abort = f"BEGIN SELECT RAISE(ABORT, '{noun}s are append-only'); END"
    cursor.execute(f"{create} {noun}_no_update BEFORE UPDATE ON {table} {abort}")
    cursor.execute(f"{create} {noun}_no_delete BEFORE DELETE ON {table} {abort}")
    # INSERT OR REPLACE deletes the old row without firing the delete trigger.
    same_key = " AND ".join(f"{column} = NEW.{column}" for column in key)
    cursor.execute(
        f"""{create} {noun}_no_replace BEFORE INSERT ON {table}
            WHEN EXISTS (SELECT 1 FROM {table} WHERE {same_key}) {abort}"""
    )


def _install_on_postgresql(cursor: CursorWrapper, table: str, noun: str) -> None:
    cursor.execute(
        f"""CREATE OR REPLACE FUNCTION refuse_{noun}_change() RETURNS trigger LANGUAGE plpgsql AS $$
            BEGIN RAISE '{noun}s are append-only' USING ERRCODE = 'integrity_constraint_violation';
            END $$"""
    )
    # Replacing a trigger locks the table. That waits for a running vacuum, and every move on
    # every server waits behind it.
    cursor.execute(
        """SELECT 1 FROM pg_trigger
           WHERE tgrelid = %s::regclass AND tgname = %s AND tgenabled IN ('O', 'A')""",
        [table, f"{noun}_no_change"],
    )
    if not cursor.fetchone():
        cursor.execute(
            f"""CREATE OR REPLACE TRIGGER {noun}_no_change
                BEFORE UPDATE OR DELETE OR TRUNCATE ON {table}
                FOR EACH STATEMENT EXECUTE FUNCTION refuse_{noun}_change()"""
        )
