"""Takes extra spaces out of names' keys. Only a name from `createsuperuser` could have them."""

from itertools import chain, count

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Q


def tidy_keys(apps: Apps, schema_editor: object) -> None:
    players = apps.get_model("players.Player").objects
    barred = apps.get_model("players.BarredName").objects
    untidy = Q(name_key__contains="  ") | Q(name_key__startswith=" ") | Q(name_key__endswith=" ")
    for player in list(players.filter(untidy).order_by("date_joined")):
        name, key = (" ".join(text.split()) for text in (player.username, player.name_key))
        # The extra space has made room for a digit, should someone else have the tidy name.
        for suffix in chain([""], map(str, count(2))):
            if not any(rows.filter(name_key=key + suffix).exists() for rows in (players, barred)):
                players.filter(pk=player.pk).update(username=name + suffix, name_key=key + suffix)
                break


class Migration(migrations.Migration):
    dependencies = [("players", "0008_is_account")]

    operations = [migrations.RunPython(tidy_keys, migrations.RunPython.noop)]
