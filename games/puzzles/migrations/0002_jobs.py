from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone


def queue_waiting_work(apps: Apps, schema_editor: object) -> None:
    Job = apps.get_model("jobs", "Job")
    Job.objects.bulk_create(
        Job(kind="judge_try", key=first_try.pk, bulk=True, due_at=timezone.now())
        for first_try in apps.get_model("puzzles", "Try").objects.exclude(unjudged_after=None)
    )


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0001_initial"), ("jobs", "0001_initial")]

    operations = [migrations.RunPython(queue_waiting_work, migrations.RunPython.noop)]
