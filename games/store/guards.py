"""Triggers with which the database itself keeps the events append-only.

They are installed after every `migrate` rather than by one migration, because SQLite drops a
table's triggers whenever a later migration rebuilds it.
"""

from django.db import connections

_TABLE = "store_event"
_MESSAGE = "events are append-only"
_ABORT = f"BEGIN SELECT RAISE(ABORT, '{_MESSAGE}'); END"

_GUARDS = {
    "sqlite": [
        f"CREATE TRIGGER IF NOT EXISTS event_no_update BEFORE UPDATE ON {_TABLE} {_ABORT}",
        f"CREATE TRIGGER IF NOT EXISTS event_no_delete BEFORE DELETE ON {_TABLE} {_ABORT}",
        # INSERT OR REPLACE deletes the old row without firing the delete trigger.
        f"""CREATE TRIGGER IF NOT EXISTS event_no_replace BEFORE INSERT ON {_TABLE}
            WHEN EXISTS (SELECT 1 FROM {_TABLE} WHERE game_id = NEW.game_id AND seq = NEW.seq)
            {_ABORT}""",
    ],
    "postgresql": [
        f"""CREATE OR REPLACE FUNCTION refuse_event_change() RETURNS trigger LANGUAGE plpgsql AS $$
            BEGIN RAISE '{_MESSAGE}' USING ERRCODE = 'integrity_constraint_violation'; END $$""",
        f"""CREATE OR REPLACE TRIGGER event_no_change
            BEFORE UPDATE OR DELETE OR TRUNCATE ON {_TABLE}
            FOR EACH STATEMENT EXECUTE FUNCTION refuse_event_change()""",
    ],
}


def install_guards(using: str, **_: object) -> None:
    connection = connections[using]
    if _TABLE in connection.introspection.table_names():
        with connection.cursor() as cursor:
            for statement in _GUARDS[connection.vendor]:
                cursor.execute(statement)
