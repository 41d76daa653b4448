"""Triggers with which the database itself refuses to change or lose a log or a ruling.

They are checked after every `migrate` rather than installed by one migration, because SQLite drops
a table's triggers whenever a later migration rebuilds it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import connections
from django.db.backends.utils import CursorWrapper


class Trigger(NamedTuple):
    """It refuses with `refusal` if `condition` holds, and otherwise runs `statement`, if any."""

    name: str
    timing: str
    refusal: str
    condition: str = "true"
    statement: str = ""
    vendor: str | None = None
    """If only one kind of database needs it."""


def append_only(
    noun: str, table: str, key: Sequence[str], deletable: str = "false", changeable: str = ""
) -> list[Trigger]:
    """`deletable` is the condition on which the row `OLD` may be deleted all the same.

    `changeable` is that on which it may become `NEW`.
    """
    refusal = f"{noun.replace('_', ' ')}s are append-only"
    same_key = " AND ".join(f"{column} = NEW.{column}" for column in key)
    # INSERT OR REPLACE deletes the old row without firing the delete trigger.
    replaces = f"EXISTS (SELECT 1 FROM {table} WHERE {same_key})"
    is_changed = f"NOT ({changeable})" if changeable else "true"
    return [
        Trigger(f"{noun}_no_update", "BEFORE UPDATE", refusal, is_changed),
        Trigger(f"{noun}_no_delete", "BEFORE DELETE", refusal, f"NOT {deletable}"),
        Trigger(f"{noun}_no_replace", "BEFORE INSERT", refusal, replaces, vendor="sqlite"),
        Trigger(f"{noun}_no_truncate", "BEFORE TRUNCATE", refusal, vendor="postgresql"),
    ]


_PACKED = "EXISTS (SELECT 1 FROM store_packedlog WHERE game_id = {0}.game_id)"
_PACKS_ALL_EVENTS = """EXISTS (
    SELECT 1 FROM store_event
    WHERE game_id = NEW.game_id AND seq = NEW.last_seq AND body LIKE '%' || NEW.last_hash || '%'
    AND seq = (SELECT max(seq) FROM store_event WHERE game_id = NEW.game_id)
)"""

OF_LOGS = {
    "store_event": [
        *append_only("event", "store_event", ["game_id", "seq"], deletable=_PACKED.format("OLD")),
        # After and not before, because the insert may have waited for the packing to commit.
        Trigger("event_not_late", "AFTER INSERT", "the log is packed", _PACKED.format("NEW")),
    ],
    "store_packedlog": [
        *append_only("packed_log", "store_packedlog", ["game_id"]),
        Trigger(
            "packed_log_replaces_events",
            "AFTER INSERT",
            "a packed log must end with the last stored event",
            f"NOT {_PACKS_ALL_EVENTS}",
            "DELETE FROM store_event WHERE game_id = NEW.game_id;",
        ),
    ],
}


def install(using: str, triggers: dict[str, list[Trigger]]) -> None:
    """Install the tables' triggers that are missing. If none is, this locks no table."""
    connection = connections[using]
    if not triggers.keys() <= set(connection.introspection.table_names()):
        return
    create = _create_on_sqlite if connection.vendor == "sqlite" else _create_on_postgresql
    with connection.cursor() as cursor:
        for table, of_table in triggers.items():
            for trigger in of_table:
                if trigger.vendor in (None, connection.vendor):
                    create(cursor, table, trigger)


def drop(using: str, triggers: dict[str, list[Trigger]]) -> None:
    connection = connections[using]
    with connection.cursor() as cursor:
        for table, of_table in triggers.items():
            on_table = "" if connection.vendor == "sqlite" else f"ON {table}"
            for trigger in of_table:
                cursor.execute(f"DROP TRIGGER IF EXISTS {trigger.name} {on_table}")


def _create_on_sqlite(cursor: CursorWrapper, table: str, trigger: Trigger) -> None:
    cursor.execute(
        f"""CREATE TRIGGER IF NOT EXISTS {trigger.name} {trigger.timing} ON {table} BEGIN
            SELECT RAISE(ABORT, '{trigger.refusal}') WHERE {trigger.condition};
            {trigger.statement} END"""
    )


def _create_on_postgresql(cursor: CursorWrapper, table: str, trigger: Trigger) -> None:
    # Replacing a trigger locks the table. That waits for a running vacuum, and every move on
    # every server waits behind it.
    cursor.execute(
        """SELECT 1 FROM pg_trigger
           WHERE tgrelid = %s::regclass AND tgname = %s AND tgenabled IN ('O', 'A')""",
        [table, trigger.name],
    )
    if cursor.fetchone():
        return
    cursor.execute(
        f"""CREATE OR REPLACE FUNCTION {trigger.name}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            IF {trigger.condition} THEN
                RAISE '{trigger.refusal}' USING ERRCODE = 'integrity_constraint_violation';
            END IF;
            {trigger.statement} RETURN COALESCE(NEW, OLD); END $$"""
    )
    each = "STATEMENT" if trigger.condition == "true" else "ROW"
    cursor.execute(
        f"""CREATE OR REPLACE TRIGGER {trigger.name} {trigger.timing} ON {table}
            FOR EACH {each} EXECUTE FUNCTION {trigger.name}()"""
    )
