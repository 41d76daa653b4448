"""Gives each win that was too fast a hold, also if it has been cleared or struck since."""

from typing import Any

from django.conf import settings
from django.db import migrations
from django.utils import timezone

_URGENCY_OF_HOLD = 200


def store_holds(apps: Any, _: object) -> None:
    Game, Ruling, CheatFlag, Result = map(
        apps.get_model,
        ["store.Game", "moderation.Ruling", "moderation.CheatFlag", "results.Result"],
    )
    too_fast = dict(Result.objects.filter(too_fast=True).values_list("game", "finished_at"))
    # A quarantined game may have lost its result, but not its flag.
    without_result = CheatFlag.objects.filter(kind="pace", game__result=None)
    too_fast |= dict(without_result.values_list("game", "made_at"))
    for game_id, made_at in sorted(too_fast.items(), key=lambda item: item[1]):
        game = Game.objects.get(pk=game_id)
        hold = Ruling.objects.create(
            action="hold", game=game, player_id=game.player_id, made_at=made_at
        )
        if not CheatFlag.objects.filter(game=game, kind="pace").update(hold=hold):
            _add_flag(game, hold)
        if game.cheat_flags.filter(kind="pace", answer=None).exists():
            _open_case(apps, game)

    # The wins that have no result yet will be judged by the pace that their jobs carry.
    unrecorded = apps.get_model("jobs.Job").objects.filter(kind="record_result")
    unrecorded.update(detail=str(settings.FREECELL_REVIEW_PACE))


def _add_flag(game: Any, hold: Any) -> None:
    """For a win whose cheat check was still waiting, or came after its review."""
    review = game.rulings.filter(
        action__in=["clear", "strike"], reversal=None, in_mid_game=False
    ).first()
    moves = game.events.filter(body__contains='"type":"moved"').count()
    params = {"moves": moves, "seconds": game.result.time_ms / 1000}
    game.cheat_flags.create(kind="pace", params=params, hold=hold, answer=review)


def _open_case(apps: Any, game: Any) -> None:
    cases = apps.get_model("moderation.Case").objects
    case, _ = cases.get_or_create(game=game, player_id=game.player_id)
    if not (case.urgency and "pace" in case.reasons):
        case.opened_at = case.opened_at if case.urgency else timezone.now()
        case.urgency += _URGENCY_OF_HOLD
        case.reasons["pace"] = 1
        case.save()


class Migration(migrations.Migration):
    dependencies = [("moderation", "0008_rulings_by_the_site"), ("results", "0012_jobs")]

    operations = [migrations.RunPython(store_holds, migrations.RunPython.noop)]
