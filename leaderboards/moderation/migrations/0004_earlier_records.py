"""Gives earlier rulings their players and earlier reports their cases, and fills the boards."""

from typing import Any

from django.db import migrations
from django.db.models import Count, OuterRef, Subquery


def carry_over(apps: Any, _: object) -> None:
    model = apps.get_model
    owner = model("store.Game").objects.filter(pk=OuterRef("game")).values("player")
    rulings = model("moderation.Ruling").objects
    if rulings.exists():
        rulings.update(player=Subquery(owner))
        rulings.filter(action="restore").update(action="reverse")

    reported = model("moderation.Report").objects.values_list("game", "game__player")
    for game_id, player_id, reports in reported.annotate(Count("id")):
        model("moderation.Case").objects.create(
            game_id=game_id, player_id=player_id, urgency=10, grounds=f"reports: {reports}"
        )

    results = model("results.Result").objects
    for game_id in results.filter(too_quick=True).values_list("game", flat=True):
        model("results.Unscreened").objects.create(game_id=game_id)
    for player_id in results.values_list("player", flat=True).distinct():
        model("results.Unposted").objects.create(player_id=player_id)


class Migration(migrations.Migration):
    dependencies = [("moderation", "0003_cases"), ("results", "0004_boards")]

    operations = [migrations.RunPython(carry_over, migrations.RunPython.noop)]
