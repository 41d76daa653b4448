from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone


def queue_waiting_work(apps: Apps, schema_editor: object) -> None:
    Job = apps.get_model("jobs", "Job")
    for summary in apps.get_model("standings", "DaySummary").objects.filter(stale=True):
        Job.objects.create(kind="summarize_day", key=str(summary.day), due_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("standings", "0006_fewest_moves"), ("jobs", "0001_initial")]

    operations = [migrations.RunPython(queue_waiting_work, migrations.RunPython.noop)]
