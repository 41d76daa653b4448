from typing import Any

from django.db import migrations, models


def mark_races_that_were_called_off(apps: Any, _: object) -> None:
    """A race that no server saw was stored as dealt, with no racers."""
    races = apps.get_model("races", "Race").objects
    races.filter(dealt=True, racers=None).update(called_off="outage")


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="race",
            name="called_off",
            field=models.CharField(
                blank=True,
                choices=[("outage", "Outage"), ("too_few", "Too Few")],
                default="",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="heartbeat_at",
            field=models.DateTimeField(
                db_index=True,
                help_text="When a server was last up. Set from the countdown until the race has ended.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="outage_ms",
            field=models.PositiveIntegerField(
                default=0, help_text="For how much of the race no server could take moves."
            ),
        ),
        migrations.AddField(
            model_name="racer",
            name="disconnected",
            field=models.BooleanField(default=False, help_text="Their page closed at `seen_at`."),
        ),
        migrations.RunPython(mark_races_that_were_called_off, migrations.RunPython.noop),
    ]
