"""Queues the winners of dailies and practice games, whose fewest-moves entries are missing."""

from typing import Any

from django.db import migrations


def queue_winners(apps: Any, _: object) -> None:
    pending = apps.get_model("results.PendingRanking")
    wins = apps.get_model("results.Result").objects.filter(status="won")
    winners = wins.filter(kind__in=["daily", "practice"]).values_list("player_id", "kind")
    pending.objects.bulk_create(
        (pending(player_id=player_id, kind=kind) for player_id, kind in winners.distinct()), 500
    )


class Migration(migrations.Migration):
    dependencies = [("standings", "0005_a_version_each"), ("results", "0010_new_results")]

    operations = [migrations.RunPython(queue_winners, migrations.RunPython.noop)]
