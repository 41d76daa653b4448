"""Give each race a competition with the same id, and point its games and removals to that."""

from datetime import timedelta
from itertools import islice
from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def copy(apps: Any, schema_editor: Any) -> None:
    Competition, Removal, Game = map(
        apps.get_model, ["competitions.Competition", "competitions.Removal", "store.Game"]
    )
    Race, Racer, RaceRemoval = map(apps.get_model, ["races.Race", "races.Racer", "races.Removal"])
    competitions = (
        Competition(
            id=race.id,
            kind="race",
            name=race.name,
            organiser_id=race.maker_id,
            club_id=race.club_id,
            allows_bots=race.allows_bots,
            listed=race.listed or race.public,
            opens_at=race.starts_at or race.scheduled_at,
            closes_at=race.starts_at and race.starts_at + timedelta(seconds=race.limit_s),
        )
        for race in Race.objects.iterator()
    )
    while batch := list(islice(competitions, 1000)):
        Competition.objects.bulk_create(batch)
    Removal.objects.bulk_create(
        Removal(competition_id=one.race_id, player_id=one.player_id)
        for one in RaceRemoval.objects.order_by("id")
    )
    race_id = Subquery(Racer.objects.filter(game=OuterRef("pk")).values("race"))
    Game.objects.filter(pk__in=Racer.objects.values("game")).update(competition=race_id)


class Migration(migrations.Migration):
    dependencies = [("races", "0005_computer_races"), ("store", "0009_competitions")]

    operations = [migrations.RunPython(copy, migrations.RunPython.noop)]
