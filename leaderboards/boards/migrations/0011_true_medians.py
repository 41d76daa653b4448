"""The median of an even number of wins is between the middle two. It was stored as the slower."""

from typing import Any

from django.db import migrations
from django.db.models import F


def correct(apps: Any, schema_editor: Any) -> None:
    DaySummary, Entry = (apps.get_model("standings", name) for name in ("DaySummary", "Entry"))
    for summary in DaySummary.objects.alias(odd=F("winners") % 2).filter(odd=0, winners__gt=0):
        entries = Entry.objects.filter(leaderboard=f"daily/{summary.day}/time").order_by("key")
        ranked = entries if summary.ranks_guests else entries.filter(account=True)
        middle = ranked.values_list("value", flat=True)[summary.winners // 2 - 1 :][:2]
        # Otherwise a job is waiting to summarize the day again.
        if len(middle) == 2:
            summary.spread["median_ms"] = sum(middle) // 2
            summary.save()


class Migration(migrations.Migration):
    dependencies = [("standings", "0010_without_pattern_indexes")]

    operations = [migrations.RunPython(correct, migrations.RunPython.noop)]
