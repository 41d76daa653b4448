"""Unfinished tournaments get the jobs that tell their entrants of the close and the result."""

from typing import Any

from django.db import migrations
from django.utils import timezone


def queue(apps: Any, schema_editor: Any) -> None:
    Job, now = apps.get_model("jobs", "Job"), timezone.now()
    sets = apps.get_model("tournaments", "Tournament").objects.filter(format="set")
    tournaments = apps.get_model("competitions", "Competition").objects.filter(kind="tournament")
    for one in tournaments.filter(closes_at__gt=now, cancelled=False):
        if one.club_id is None:
            Job.objects.create(kind="announce_result", key=one.pk, due_at=one.closes_at)
        if sets.filter(pk=one.pk).exists():
            # The job puts itself off until the reminder is due.
            Job.objects.create(kind="remind_of_close", key=one.pk, due_at=now)


class Migration(migrations.Migration):
    dependencies = [("jobs", "0001_initial"), ("tournaments", "0007_featured")]

    operations = [migrations.RunPython(queue, migrations.RunPython.noop)]
