"""The queue. A case is open for as long as one of its grounds has no answer."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.template.defaultfilters import pluralize
from django.utils import timezone

from games.players.models import Player
from games.store.models import Game
from leaderboards.moderation.effects import is_damaged
from leaderboards.moderation.models import (
    PENALTIES,
    Action,
    Appeal,
    Case,
    CheatFlag,
    Report,
    Ruling,
)

# First come those on which a player is waiting.
_URGENCY_OF_SIGNS: dict[str, int] = {CheatFlag.Kind.PACE: 200, CheatFlag.Kind.DAMAGE: 100}
_URGENCY_OF_APPEAL = 150
_URGENCY_OF_OTHER_SIGNS = 20
_URGENCY_OF_REPORT = 10
# So that a crowd of guests cannot push a case to the top.
_REPORTS_WEIGHED = 5


def lock_player(player_id: str) -> Player:
    """In a transaction. All that changes a player's cases or rulings waits here."""
    return Player.objects.select_for_update(no_key=True).get(pk=player_id)


@transaction.atomic
def add_cheat_flags(game: Game, signs: dict[CheatFlag.Kind, str]) -> None:
    """A sign that was raised before is not raised again."""
    lock_player(game.player_id)
    for kind, words in signs.items():
        CheatFlag.objects.get_or_create(game=game, kind=kind, defaults={"words": words})
    update_case(game.player_id, game.id)


def appeals_in(player_id: str, game_id: str | None) -> QuerySet[Appeal]:
    return Appeal.objects.filter(ruling__player_id=player_id, ruling__game_id=game_id)


def case_reasons_answered_by(ruling: Ruling) -> list[QuerySet[Any]]:
    """A new name or a suspension says nothing of the game, and so leaves its signs to be judged."""
    if ruling.action == Action.UPHOLD:
        return [appeals_in(str(ruling.player_id), ruling.game_id).filter(answer=None)]
    if (game := ruling.game) is None:
        return []
    signs, reports = game.cheat_flags.filter(answer=None), game.reports.filter(answer=None)
    if ruling.action == Action.CLEAR:
        return [reports, signs.exclude(is_damaged(), kind=CheatFlag.Kind.DAMAGE)]
    reports |= game.reports.filter(answer__action=Action.CLEAR)
    if ruling.action == Action.UNRANK:
        # The win is still held, should the player be let back on.
        return [reports, signs.exclude(kind=CheatFlag.Kind.PACE)]
    return [reports, signs] if ruling.action == Action.STRIKE else [reports]


def reopen_case_reasons(ruling: Ruling, *, hold_only: bool) -> None:
    """Take back the answers of a ruling that has been reversed, in every case that it answered.

    With `hold_only`, reports and other signs stay answered, and only a held win awaits review.
    """
    signs, reports = CheatFlag.objects.filter(answer=ruling), Report.objects.filter(answer=ruling)
    if hold_only:
        signs, reports = signs.filter(kind=CheatFlag.Kind.PACE), reports.none()
    else:
        Appeal.objects.filter(answer=ruling).update(answer=None)
    game_ids = {ground.game_id for grounds in (signs, reports) for ground in grounds.all()}
    signs.update(answer=None)
    reports.update(answer=None)
    for game_id in game_ids:
        _answer_by_rulings_in_force(game_id)
        update_case(str(ruling.player_id), game_id)


def _answer_by_rulings_in_force(game_id: str) -> None:
    """Each answers what it would have answered, had the reversed ruling never been made."""
    others = Ruling.objects.filter(game_id=game_id, reversal=None)
    for other in others.filter(action__in=[Action.CLEAR, *PENALTIES]).order_by("id"):
        for grounds in case_reasons_answered_by(other):
            grounds.filter(made_at__lte=other.made_at).update(answer=other)


def update_case(player_id: str, game_id: str | None) -> Case:
    """Work out a case's urgency and summary from its unanswered grounds."""
    signs = list(CheatFlag.objects.filter(game_id=game_id, answer=None).order_by("id"))
    reports = Report.objects.filter(game_id=game_id, answer=None).count()
    appealed = appeals_in(player_id, game_id).filter(answer=None).exists()
    urgency = (
        sum(_URGENCY_OF_SIGNS.get(sign.kind, _URGENCY_OF_OTHER_SIGNS) for sign in signs)
        + _URGENCY_OF_REPORT * min(reports, _REPORTS_WEIGHED)
        + _URGENCY_OF_APPEAL * appealed
    )
    grounds = ["an appeal"] * appealed + [sign.get_kind_display() for sign in signs]
    grounds += [f"{reports} report{pluralize(reports)}"] * bool(reports)

    case, _ = Case.objects.get_or_create(player_id=player_id, game_id=game_id)
    if urgency and not case.urgency:
        case.opened_at = timezone.now()
    case.urgency, case.grounds = urgency, ", ".join(grounds)
    case.save()
    return case
