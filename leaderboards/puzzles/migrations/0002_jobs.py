from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone


def queue_waiting_work(apps: Apps, schema_editor: object) -> None:
    Job = apps.get_model("jobs", "Job")
    unrated = apps.get_model("puzzle_ratings", "PuzzleResult").objects.filter(awaits_rating=True)
    if first := unrated.order_by("decided_at").first():
        since = first.decided_at.isoformat()
        Job.objects.create(kind="rate_tries", detail=since, due_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("puzzle_ratings", "0001_initial"), ("jobs", "0001_initial")]

    operations = [migrations.RunPython(queue_waiting_work, migrations.RunPython.noop)]
