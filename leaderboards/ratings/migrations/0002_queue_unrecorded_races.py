from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone


def queue_unrecorded_races(apps: Apps, schema_editor: object) -> None:
    Job = apps.get_model("jobs", "Job")
    dealt = apps.get_model("races", "Race").objects.filter(dealt=True, starts_at__isnull=False)
    for race in dealt.filter(result=None):
        for due_at in (timezone.now(), race.starts_at + timedelta(seconds=race.limit_s)):
            Job.objects.create(kind="record_race", key=race.pk, due_at=due_at)


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0001_initial"),
        ("results", "0012_jobs"),
        ("races", "0008_site_outages"),
    ]

    operations = [migrations.RunPython(queue_unrecorded_races, migrations.RunPython.noop)]
