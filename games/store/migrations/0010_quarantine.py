import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.utils import timezone


def queue_pending_results(apps: Apps, schema_editor: object) -> None:
    """A pending result with a fault stays, as a quarantine."""
    Job = apps.get_model("jobs", "Job")
    pending = apps.get_model("store", "PendingResult").objects.filter(fault="")
    Job.objects.bulk_create(
        Job(kind="record_result", key=game_id, bulk=True, due_at=timezone.now())
        for game_id in pending.values_list("game_id", flat=True)
    )
    pending.delete()


class Migration(migrations.Migration):
    dependencies = [("store", "0009_competitions"), ("jobs", "0001_initial")]

    operations = [
        migrations.RunPython(queue_pending_results, migrations.RunPython.noop),
        migrations.RenameModel("PendingResult", "Quarantine"),
        migrations.AlterField(
            "quarantine",
            "game",
            models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                primary_key=True,
                related_name="quarantine",
                serialize=False,
                to="store.game",
            ),
        ),
        migrations.AlterField(
            "quarantine", "fault", models.TextField(help_text="Why its log could not be verified.")
        ),
    ]
