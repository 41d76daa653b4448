"""Rank again each account that may be established, which finds out whether it is."""

from typing import Any

from django.db import migrations
from django.db.models import Count
from django.utils import timezone


def queue(apps: Any, schema_editor: Any) -> None:
    Job, now = apps.get_model("jobs", "Job"), timezone.now()
    wins = apps.get_model("results", "Result").objects.filter(status="won", player__is_account=True)
    winners = wins.values_list("player").annotate(wins=Count("pk")).filter(wins__gte=3)
    jobs = (
        Job(kind="rank_player", key=key, detail=":", bulk=True, due_at=now) for key, _ in winners
    )
    Job.objects.bulk_create(jobs, 500)


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0001_initial"),
        ("players", "0010_networks_and_records"),
        ("results", "0014_holds_as_rulings"),
        ("standings", "0008_without_marks"),
    ]

    operations = [migrations.RunPython(queue, migrations.RunPython.noop)]
