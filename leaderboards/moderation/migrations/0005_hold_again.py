"""Reversing a strike used to release a held win. Such wins go back to the queue."""

from typing import Any

from django.db import migrations


def hold_again(apps: Any, _: object) -> None:
    rulings = apps.get_model("moderation.Ruling").objects.filter(in_mid_game=False)
    reversed_strikes = rulings.filter(action="strike", reversal__isnull=False)
    reviews = rulings.filter(action__in=["clear", "strike"], reversal=None, game__isnull=False)
    wins = apps.get_model("results.Result").objects.filter(
        too_quick=True, game__in=reversed_strikes.values("game")
    )
    for win in wins.exclude(game__in=reviews.values("game")):
        signs = apps.get_model("moderation.Sign").objects
        signs.filter(game_id=win.game_id, kind="pace").update(answer=None)
        # The server's background work then opens the case, and updates leaderboards and ratings.
        apps.get_model("results.Unscreened").objects.get_or_create(game_id=win.game_id)
        apps.get_model("results.Unposted").objects.create(player_id=win.player_id)
        races = apps.get_model("results.RaceResult").objects
        races.filter(finishes__game_id=win.game_id, race__public=True).update(awaits_rating=True)


class Migration(migrations.Migration):
    dependencies = [("moderation", "0004_earlier_records"), ("results", "0004_boards")]

    operations = [migrations.RunPython(hold_again, migrations.RunPython.noop)]
