"""Give each tournament a competition with the same id, and point its games and removals to that.

Former members of a club are also taken out of its tournaments that have not closed.
"""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Subquery
from django.utils import timezone

_SHARED = [
    *("id", "name", "former_name", "closed", "moderator_reason", "organiser_id", "club_id"),
    *("allows_bots", "blind", "opens_at", "closes_at", "cancelled"),
]


def copy(apps: Any, schema_editor: Any) -> None:
    Competition, Removal, Game = map(
        apps.get_model, ["competitions.Competition", "competitions.Removal", "store.Game"]
    )
    Tournament, Entrant, TournamentGame = (
        apps.get_model("tournaments", name) for name in ("Tournament", "Entrant", "TournamentGame")
    )
    Competition.objects.bulk_create(
        (
            Competition(kind="tournament", revision=int(row["cancelled"]), **row)
            for row in Tournament.objects.values(*_SHARED)
        ),
        1000,
    )
    Removal.objects.bulk_create(
        Removal(competition_id=one.tournament_id, player_id=one.player_id)
        for one in Entrant.objects.filter(removed=True).order_by("id")
    )
    played_in = TournamentGame.objects.filter(game=OuterRef("pk")).values("entrant__tournament")
    Game.objects.filter(pk__in=TournamentGame.objects.values("game")).update(
        competition=Subquery(played_in)
    )


def take_out_former_members(apps: Any, schema_editor: Any) -> None:
    memberships = apps.get_model("clubs", "Membership").objects.filter(
        club=OuterRef("tournament__club"), player=OuterRef("player")
    )
    apps.get_model("tournaments", "Entrant").objects.filter(
        ~Exists(memberships),
        tournament__club__isnull=False,
        tournament__closes_at__gt=timezone.now(),
    ).update(removed=True)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial"), ("store", "0009_competitions")]

    operations = [
        migrations.RunPython(copy, migrations.RunPython.noop),
        migrations.RunPython(take_out_former_members, migrations.RunPython.noop),
    ]
