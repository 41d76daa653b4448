from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone

# From a daily's close: its overtime and a minute to settle, and then how long it is news for.
DUE_AFTER = timedelta(hours=1, minutes=1)
NEWS_FOR = timedelta(hours=12)


def queue_messages(apps: Apps, schema_editor: object) -> None:
    Activity, Job = apps.get_model("activity", "Activity"), apps.get_model("jobs", "Job")
    for row in apps.get_model("clubs", "PendingAnnouncement").objects.order_by("id"):
        params = {"text": row.text, "path": row.path}
        activity = Activity.objects.create(kind="message", club_id=row.club_id, params=params)
        Job.objects.create(
            kind="send_to_webhook",
            key=row.club_id,
            detail=str(activity.pk),
            tries=row.tries,
            due_at=row.due_at,
            error="An earlier try failed" if row.tries else "",
        )


def queue_podiums(apps: Apps, schema_editor: object) -> None:
    Job, now = apps.get_model("jobs", "Job"), timezone.now()
    clubs = apps.get_model("clubs", "Club").objects.exclude(webhook="")
    dailies = apps.get_model("daily", "Daily").objects
    for daily in dailies.filter(closes_at__gt=now - DUE_AFTER - NEWS_FOR):
        day, due_at = str(daily.date), daily.closes_at + DUE_AFTER
        if due_at > now:
            Job.objects.create(kind="announce_daily", key=day, due_at=due_at)
            continue
        for club in clubs.exclude(podium_day__gte=daily.date):
            Job.objects.create(kind="announce_club_podium", key=club.id, detail=day, due_at=due_at)


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0001_initial"),
        ("activity", "0001_initial"),
        ("daily", "0003_par_proved"),
        ("jobs", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(queue_messages, migrations.RunPython.noop),
        migrations.RunPython(queue_podiums, migrations.RunPython.noop),
    ]
