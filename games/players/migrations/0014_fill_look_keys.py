from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from games.players.lookalikes import look_key


def fill(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    names = apps.get_model("players.Player").objects.values_list("username", "pk")
    rows = [(look_key(name), pk) for name, pk in names]
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany("UPDATE players_player SET look_key = %s WHERE id = %s", rows)


class Migration(migrations.Migration):
    dependencies = [("players", "0013_look_keys")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
