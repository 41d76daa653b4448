"""Have every race that was dealt placed, and keep the results that a club has yet to be told."""

from typing import Any

from django.db import migrations
from django.utils import timezone


def queue(apps: Any, schema_editor: Any) -> None:
    Job, now = apps.get_model("jobs", "Job"), timezone.now()
    dealt = apps.get_model("races", "Race").objects.filter(dealt=True)
    called_off = dealt.exclude(called_off="").values("pk")
    apps.get_model("competitions", "Competition").objects.filter(pk__in=called_off).update(
        cancelled=True
    )
    for kind, races in [
        ("place", dealt),
        ("announce_result", dealt.filter(awaits_announcement=True)),
    ]:
        ids = races.values_list("pk", flat=True)
        Job.objects.bulk_create(
            (Job(kind=kind, key=key, bulk=True, due_at=now) for key in ids), 500
        )


class Migration(migrations.Migration):
    dependencies = [("jobs", "0001_initial"), ("races", "0008_site_outages")]

    operations = [migrations.RunPython(queue, migrations.RunPython.noop)]
