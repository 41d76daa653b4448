"""Replace the heartbeat of each race by the site's, so that this upgrade counts as an outage."""

from datetime import timedelta
from typing import Any

from django.db import migrations, models
from django.db.models import Max, Min
from django.utils import timezone


def write_last_heartbeat(apps: Any, schema_editor: Any) -> None:
    """Without a race, it is the latest time at which the site may still have been up.

    An earlier guess could reopen an event whose deals have been shown.
    """
    Race, Snapshot = apps.get_model("races", "Race"), apps.get_model("store", "Snapshot")
    last_event = Snapshot.objects.aggregate(at=Max("last_event_at"))["at"]
    last_beat = Race.objects.aggregate(at=Max("heartbeat_at"))["at"]
    if not (signs_of_life := [at for at in (last_event, last_beat) if at]):
        return
    at = max(signs_of_life)
    if last_beat is None:
        # A server that was up would have ended these games, and started these races.
        running = Snapshot.objects.filter(status="playing", game__fixed_deadline__gt=at)
        lobbies = Race.objects.filter(starts_at=None, scheduled_at__gt=at)
        left_undone = [
            running.aggregate(at=Min("game__fixed_deadline"))["at"],
            lobbies.aggregate(at=Min("scheduled_at"))["at"],
        ]
        at = min(filter(None, [*left_undone, timezone.now()])) - timedelta(milliseconds=1)
    apps.get_model("outages", "Heartbeat").objects.get_or_create(pk=1, defaults={"at": at})


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0007_inherit_competition"),
        ("outages", "0001_initial"),
        # It writes `heartbeat_at`.
        ("results", "0005_rate_ties_again"),
    ]

    operations = [
        migrations.RunPython(write_last_heartbeat, migrations.RunPython.noop),
        migrations.RemoveField("race", "heartbeat_at"),
        migrations.AddField(
            "race",
            "decided_in_outage",
            models.BooleanField(
                default=False,
                db_default=False,
                help_text="Its order rests on a time that a racer's own clock gave.",
            ),
        ),
    ]
