"""Turn the marks on tournaments and entrants into jobs, and have every tournament placed."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db import migrations
from django.utils import timezone


def queue(apps: Any, schema_editor: Any) -> None:
    Job = apps.get_model("jobs", "Job")
    jobs = (
        Job(kind=kind, key=key, bulk=due_at < timezone.now(), due_at=due_at)
        for kind, key, due_at in _waiting_work(apps)
    )
    Job.objects.bulk_create(jobs, 500)


def _waiting_work(apps: Any) -> Iterator[tuple[str, str, datetime]]:
    for entrant in apps.get_model("tournaments", "Entrant").objects.filter(stale=True):
        yield "update_standing", f"{entrant.tournament_id}:{entrant.player_id}", entrant.joined_at
    # A migration's model of a tournament does not inherit, and so cannot load its competition.
    phases = dict(
        apps.get_model("tournaments", "Tournament").objects.values_list("pk", "announced")
    )
    for competition in apps.get_model("competitions", "Competition").objects.filter(
        kind="tournament"
    ):
        announced = phases[competition.id]
        if competition.cancelled:
            if competition.club_id and announced == "running":
                yield "announce_result", competition.id, competition.closes_at
            continue
        yield "place", competition.id, competition.closes_at
        if announced == "scheduled":
            yield "open_tournament", competition.id, competition.opens_at
        if competition.club_id and announced != "finished":
            yield "announce_result", competition.id, competition.closes_at


class Migration(migrations.Migration):
    dependencies = [("jobs", "0001_initial"), ("tournaments", "0003_inherit_competition")]

    operations = [migrations.RunPython(queue, migrations.RunPython.noop)]
