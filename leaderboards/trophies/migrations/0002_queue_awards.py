"""Award the days and months that are over, and have the others settled when they are."""

from typing import Any

from django.db import migrations
from django.utils import timezone


def queue(apps: Any, schema_editor: Any) -> None:
    Job, now = apps.get_model("jobs", "Job"), timezone.now()
    this_month = f"{timezone.localdate(now, timezone.get_default_timezone()):%Y-%m}"
    kinds = {}
    dailies = apps.get_model("daily", "Daily").objects.order_by("date")
    for day, closes_at, put_off_to in dailies.values_list("date", "closes_at", "put_off_to"):
        # One that closed in the last day may still have attempts running, and is still news.
        is_open = (now - (put_off_to or closes_at)).days < 1
        month = f"{day:%Y-%m}"
        kinds[str(day)] = "settle_period" if is_open else "award_trophies"
        kinds[month] = "settle_period" if is_open or month >= this_month else "award_trophies"
    jobs = (Job(kind=kind, key=key, bulk=True, due_at=now) for key, kind in kinds.items())
    Job.objects.bulk_create(jobs, 500)


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0004_put_off_to"),
        ("jobs", "0001_initial"),
        ("trophies", "0001_initial"),
    ]

    operations = [migrations.RunPython(queue, migrations.RunPython.noop)]
