"""On PostgreSQL, Django gives each text key a second index, for searches by prefix.

No game's id is searched that way, and these take a twentieth of all that a game stores.
"""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

TABLES = ["store_game", "store_snapshot", "store_packedlog", "results_result", "standings_entry"]


def drop_indexes(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "postgresql":
        with editor.connection.cursor() as cursor:
            cursor.execute(
                """SELECT indexname FROM pg_indexes WHERE schemaname = current_schema()
                   AND tablename = ANY(%s) AND indexdef LIKE '%%varchar_pattern_ops%%'""",
                [TABLES],
            )
            for (name,) in cursor.fetchall():
                editor.execute(f"DROP INDEX {editor.quote_name(name)}")


class Migration(migrations.Migration):
    dependencies = [
        ("standings", "0009_queue_records"),
        ("results", "0014_holds_as_rulings"),
        ("store", "0013_list_indexes"),
    ]

    operations = [migrations.RunPython(drop_indexes, migrations.RunPython.noop)]
