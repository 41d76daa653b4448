"""A player who had yet to read the moderators' news gets an item that says so."""

from typing import Any

from django.db import migrations


def add_items(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("players", "Player").objects.filter(has_news=True)
    if ids := list(players.values_list("pk", flat=True)):
        activity = apps.get_model("activity", "Activity").objects.create(kind="ruled")
        Item = apps.get_model("inbox", "Item")
        Item.objects.bulk_create((Item(player_id=one, activity=activity) for one in ids), 500)


class Migration(migrations.Migration):
    dependencies = [("inbox", "0001_initial"), ("players", "0014_fill_look_keys")]

    operations = [migrations.RunPython(add_items, migrations.RunPython.noop)]
