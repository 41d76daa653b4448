"""Ties used to be rated wrongly, so every public race is queued to be rated again."""

from typing import Any

from django.db import migrations


def queue_for_rating(apps: Any, _: object) -> None:
    results = apps.get_model("results.RaceResult").objects
    results.filter(race__public=True).update(awaits_rating=True)


class Migration(migrations.Migration):
    dependencies = [("results", "0004_boards")]

    operations = [migrations.RunPython(queue_for_rating, migrations.RunPython.noop)]
