from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone


def queue_pending_work(apps: Apps, schema_editor: object) -> None:
    Job, now = apps.get_model("jobs", "Job"), timezone.now()
    Job.objects.bulk_create(
        Job(kind="rank_player", key=row.player_id, detail=row.kind, bulk=True, due_at=now)
        for row in apps.get_model("results", "PendingRanking").objects.all()
    )
    Job.objects.bulk_create(
        Job(kind="check_win", key=row.game_id, bulk=True, due_at=now)
        for row in apps.get_model("results", "PendingCheatCheck").objects.all()
    )
    unrated = apps.get_model("results", "RaceResult").objects.filter(awaits_rating=True)
    if first := unrated.order_by("ended_at").first():
        Job.objects.create(kind="rate_races", detail=first.ended_at.isoformat(), due_at=now)


class Migration(migrations.Migration):
    dependencies = [
        ("results", "0011_positions"),
        ("jobs", "0001_initial"),
        # Earlier migrations of these apps write to the two tables.
        ("moderation", "0007_flag_params"),
        ("standings", "0006_fewest_moves"),
    ]

    operations = [
        migrations.RunPython(queue_pending_work, migrations.RunPython.noop),
        migrations.DeleteModel("PendingRanking"),
        migrations.DeleteModel("PendingCheatCheck"),
    ]
