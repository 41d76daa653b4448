"""The moderators' queue. A case is open while any of its reasons has no answer.

A case's reasons are its cheat flags, reports and appeals, and an answer is a ruling. They are not
`Ruling.reason`, which is the text that the moderator wrote.

Lock the player before any change to their cases or rulings.
"""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.jobs.queue import enqueue
from games.players.accounts import account_behind
from games.players.locking import lock_player
from games.store.models import Game
from leaderboards.moderation.effects import is_damaged, reviews
from leaderboards.moderation.models import (
    PENALTIES,
    Action,
    Appeal,
    Case,
    CheatFlag,
    Report,
    Ruling,
)
from leaderboards.moderation.telling import FIND_JUDGES, tell_reporters

# Cases that keep a player waiting come first.
_URGENCY_OF_HOLD = 200
_URGENCY_OF_APPEAL = 150
_URGENCY_OF_DAMAGE = 100
_URGENCY_OF_OTHER_FLAGS = 20
_URGENCY_OF_REPORT = 10
# So that a crowd of guests cannot push a case to the top.
_MAX_REPORTS_COUNTED = 5


@transaction.atomic
def add_cheat_flags(game: Game, flags: Iterable[CheatFlag]) -> None:
    """Save new flags, but none of a kind that the game has. Two flags open a case together."""
    lock_player(game.player_id)
    known = set(game.cheat_flags.values_list("kind", flat=True))
    for flag in (one for one in flags if one.kind not in known):
        flag.game = game
        flag.save()
    stored = list(game.cheat_flags.all())
    if len(stored) > 1 or any(flag.opens_case for flag in stored):
        open_case_on_flags(game)


@transaction.atomic
def open_case_on_flags(game: Game) -> None:
    """Its flags that were only on record now ask for a ruling, unless the win has had one."""
    lock_player(game.player_id)
    review = reviews().filter(game=game).order_by("id").first()
    game.cheat_flags.filter(opens_case=False, answer=None).update(answer=review)
    game.cheat_flags.update(opens_case=True)
    update_case(game.player_id, game.id)


def related_cases(game: Game) -> QuerySet[Case]:
    """The open cases of the other games that played the same line, or copied this one."""
    groups = {game.id, *game.cheat_flags.exclude(group="").values_list("group", flat=True)}
    flagged = CheatFlag.objects.filter(group__in=groups).values("game")
    return Case.objects.filter(game__in=flagged, urgency__gt=0).exclude(game=game)


def appeals_in(player_id: str, game_id: str | None) -> QuerySet[Appeal]:
    if game_id:
        return Appeal.objects.filter(ruling__game_id=game_id)
    return Appeal.objects.filter(ruling__player_id=player_id, ruling__game=None)


def reports_in(player_id: str, game_id: str | None) -> QuerySet[Report]:
    return Report.objects.filter(**{"game": game_id} if game_id else {"player": player_id})


def case_reasons_answered_by(ruling: Ruling) -> list[QuerySet[Any]]:
    """The appeals, reports and cheat flags that this ruling would answer.

    A rename or a suspension is not about the game, so it answers reports but not flags. It leaves
    the player's clubs and events as they are, and so does not answer the reports on those.
    """
    if ruling.action == Action.UPHOLD:
        return [appeals_in(str(ruling.player_id), ruling.game_id).filter(answer=None)]
    about_player = reports_in(str(ruling.player_id), None).filter(answer=None)
    if (game := ruling.game) is None:
        is_about_all = ruling.action in (Action.CLEAR, Action.EXPEL)
        return [about_player if is_about_all else about_player.filter(target_id=None)]
    flags, reports = game.cheat_flags.filter(answer=None), game.reports.filter(answer=None)
    if ruling.action == Action.CLEAR:
        return [reports, flags.exclude(is_damaged(), kind=CheatFlag.Kind.DAMAGE)]
    reports |= game.reports.filter(answer__action=Action.CLEAR)
    if ruling.action == Action.UNRANK:
        # A hold's flag stays open: the win is still held if this ruling is reversed.
        return [reports, flags.filter(hold=None)]
    if ruling.action == Action.EXPEL:
        return [reports, about_player]
    return [reports, flags] if ruling.action == Action.STRIKE else [reports]


def answer_reasons(reasons: QuerySet[Any], answer: Ruling) -> None:
    """Reporters are told that there is news."""
    if reasons.model is Report:
        tell_reporters(reasons)
    reasons.update(answer=answer)


def reopen_case_reasons(ruling: Ruling, *, hold_only: bool) -> None:
    """Take back the answers of a ruling that has been reversed, in every case that it answered.

    With `hold_only`, reports and other flags stay answered, and only a held win awaits review.
    """
    flags, reports = CheatFlag.objects.filter(answer=ruling), Report.objects.filter(answer=ruling)
    if hold_only:
        flags, reports = flags.exclude(hold=None), reports.none()
    else:
        Appeal.objects.filter(answer=ruling).update(answer=None)
    cases = {(one.player_id or ruling.player_id, one.game_id) for one in reports}
    cases |= {(ruling.player_id, flag.game_id) for flag in flags}
    flags.update(answer=None)
    reports.update(answer=None)
    for player_id, game_id in cases:
        _answer_by_rulings_in_force(player_id, game_id)
        update_case(str(player_id), game_id)


def _answer_by_rulings_in_force(player_id: str | None, game_id: str | None) -> None:
    """Let each other ruling answer what it would have answered without the reversed one."""
    on_player = Q(player=player_id) & (Q(game=None) | Q(action=Action.EXPEL))
    others = Ruling.objects.filter(Q(game=game_id) if game_id else on_player, reversal=None)
    for other in others.filter(action__in=[Action.CLEAR, *PENALTIES]).order_by("id"):
        for reasons in case_reasons_answered_by(other):
            reasons.filter(made_at__lte=other.made_at).update(answer=other)


def update_case(player_id: str, game_id: str | None) -> Case:
    """Compute a case's urgency and summary from its unanswered reasons."""
    flags = list(CheatFlag.objects.filter(game_id=game_id, answer=None, opens_case=True))
    reports = reports_in(player_id, game_id).filter(answer=None).count()
    appeals = appeals_in(player_id, game_id).filter(answer=None).count()
    urgency = (
        sum(map(_urgency_of, flags))
        + _URGENCY_OF_REPORT * min(reports, _MAX_REPORTS_COUNTED)
        + _URGENCY_OF_APPEAL * min(appeals, 1)
    )
    counts = {"appeal": appeals, "report": reports} | {flag.kind: 1 for flag in flags}

    # An adopted guest's second attempts stay with it, but their cases are the account's.
    player = {"player_id": account_behind(player_id)}
    case, _ = Case.objects.get_or_create(player, game_id=game_id, **{} if game_id else player)
    if urgency and not case.urgency:
        case.opened_at = timezone.now()
        enqueue(FIND_JUDGES, str(case.pk))
    case.urgency = urgency
    case.reasons = {code: count for code, count in counts.items() if count}
    case.save()
    return case


def _urgency_of(flag: CheatFlag) -> int:
    if flag.hold_id:
        return _URGENCY_OF_HOLD
    return _URGENCY_OF_DAMAGE if flag.kind == CheatFlag.Kind.DAMAGE else _URGENCY_OF_OTHER_FLAGS
