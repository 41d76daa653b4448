from typing import Any

from django.db import migrations
from django.db.models import Max


def queue_for_rating(apps: Any, _: object) -> None:
    """Ties used to be rated wrongly."""
    results = apps.get_model("results.RaceResult").objects
    results.filter(race__public=True).update(awaits_rating=True)


def watch_unfinished_races(apps: Any, _: object) -> None:
    """The upgrade is an outage for them. It began when a server last heard from a racer."""
    races = apps.get_model("races.Race").objects
    unfinished = races.filter(starts_at__isnull=False, result=None, called_off="")
    for race in unfinished.annotate(
        seen_at=Max("racers__seen_at"), moved_at=Max("racers__game__snapshot__last_event_at")
    ):
        last_heard = max(filter(None, [race.seen_at, race.moved_at]), default=race.starts_at)
        races.filter(pk=race.pk).update(heartbeat_at=last_heard)


class Migration(migrations.Migration):
    dependencies = [("results", "0004_boards"), ("races", "0002_outages")]

    operations = [
        migrations.RunPython(queue_for_rating, migrations.RunPython.noop),
        migrations.RunPython(watch_unfinished_races, migrations.RunPython.noop),
    ]
