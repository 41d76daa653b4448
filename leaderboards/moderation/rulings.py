"""Making and reversing rulings. None touches an event or a result."""

from collections.abc import Iterable
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Q, QuerySet

from games.daily.models import Daily
from games.infra.pubsub import Topic, hub
from games.log import Status
from games.modes import DAILY
from games.players.models import Player
from games.refusal import Refusal
from games.store.models import Game, Snapshot
from leaderboards.moderation.cases import (
    appeals_in,
    case_reasons_answered_by,
    lock_player,
    reopen_case_reasons,
    update_case,
)
from leaderboards.moderation.effects import held_among, in_force, voided_days
from leaderboards.moderation.models import Action, Appeal, CheatFlag, Ruling
from leaderboards.moderation.reasons import clean_reason
from leaderboards.moderation.renaming import give_name_back, impose_name
from leaderboards.results.changes import (
    queue_all_games_for_ranking,
    queue_game_for_ranking,
    queue_players_for_ranking,
)
from leaderboards.results.models import PendingCheatCheck, Result

Subject = Game | Player | Daily
"""A ruling on a player can be made on one of their games, and then answers that game's case."""


@transaction.atomic
def rule(
    action: Action, subject: Subject, moderator: Player, reason: str, new_name: str | None = None
) -> Ruling | None:
    """Returns `None`, and records nothing, if it would change nothing. Raises `Refusal`.

    A penalty that is in force already is not made twice, but answers what has been raised since.
    """
    ruling = _draft(action, subject, moderator, reason)
    if not _would_change_anything(ruling):
        return None
    if earlier := _already_in_force(ruling):
        _answer_grounds(ruling, earlier)
        update_case(str(ruling.player_id), ruling.game_id)
        return earlier
    ruling.save()
    if action == Action.RENAME and ruling.player:
        impose_name(ruling, ruling.player, new_name)
    _answer_grounds(ruling, ruling)
    _carry_out(ruling)
    return ruling


@transaction.atomic
def reverse(ruling: Ruling, moderator: Player, reason: str) -> Ruling | None:
    """Returns `None` if it is not in force. Raises `Refusal`."""
    subject = ruling.game or ruling.player or ruling.daily
    assert subject is not None
    # Whoever may not make a ruling may not reverse it either.
    reversal = _draft(Action(ruling.action), subject, moderator, reason)
    reversal.action = Action.REVERSE
    reversal.reverses = ruling = Ruling.objects.get(pk=ruling.pk)
    if ruling.action == Action.REVERSE or Ruling.objects.filter(reverses=ruling).exists():
        return None
    reversal.save()
    if ruling.action == Action.RENAME and reversal.player:
        give_name_back(reversal, reversal.player)
    _tell(Q(reports__answer=ruling))
    # Granting an appeal decides the case for the player, so its reports are not judged again.
    grants_appeal = Appeal.objects.filter(ruling=ruling).update(answer=reversal) > 0
    reopen_case_reasons(ruling, hold_only=grants_appeal)
    if (game := ruling.game) and held_among([game.id]):
        _make_sure_of_pace_sign(game)
    _carry_out(ruling)
    return reversal


@transaction.atomic
def grant_appeals(subject: Game | Player, moderator: Player, reason: str) -> Ruling | None:
    """Reverse each penalty whose appeal is waiting in this case. Returns the last reversal."""
    game, player = (subject, subject.player) if isinstance(subject, Game) else (None, subject)
    lock_player(player.id)
    waiting = appeals_in(player.id, game.id if game else None).filter(answer=None)
    reversals = [reverse(appeal.ruling, moderator, reason) for appeal in waiting]
    return reversals[-1] if reversals else None


def options_on(subject: Game | Player) -> list[Action]:
    """The rulings that would change something."""
    game, player = (subject, subject.player) if isinstance(subject, Game) else (None, subject)
    drafts = (Ruling(action=action, player=player, game=game) for action in Action)
    return [Action(draft.action) for draft in drafts if _would_change_anything(draft)]


def _draft(action: Action, subject: Subject, moderator: Player, reason: str) -> Ruling:
    """Two moderators who rule on one subject take turns from here on."""
    ruling = Ruling(action=action, moderator=moderator, reason=clean_reason(reason))
    if isinstance(subject, Daily):
        ruling.daily = Daily.objects.select_for_update(no_key=True).get(pk=subject.pk)
        return ruling
    ruling.game = subject if isinstance(subject, Game) else None
    ruling.player = lock_player(subject.player_id if isinstance(subject, Game) else subject.id)
    ruling.in_mid_game = Snapshot.objects.filter(game=ruling.game, status=Status.PLAYING).exists()
    if ruling.player == moderator:
        raise Refusal("own_case", "You cannot rule on your own case")
    protected = ruling.player.is_staff and not moderator.is_superuser
    if protected and action in (Action.RENAME, Action.SUSPEND):
        raise Refusal("outranked", "Only an admin can rename or suspend one of the staff")
    return ruling


def _already_in_force(draft: Ruling) -> Ruling | None:
    subjects = {
        Action.STRIKE: Q(game_id=draft.game_id),
        Action.UNRANK: Q(player_id=draft.player_id),
        Action.SUSPEND: Q(player_id=draft.player_id),
        Action.VOID: Q(daily_id=draft.daily_id),
    }
    action = Action(draft.action)
    return in_force(action).filter(subjects[action]).first() if action in subjects else None


def _would_change_anything(draft: Ruling) -> bool:
    action, player, game = Action(draft.action), draft.player, draft.game
    if _already_in_force(draft):
        return any(grounds.exists() for grounds in case_reasons_answered_by(draft))
    if player is None:
        return action == Action.VOID
    match action:
        case Action.CLEAR if game:
            # Those who reported a struck game were right, and are not to be told otherwise.
            if in_force(Action.STRIKE).filter(game=game).exists():
                return False
            return any(case_reasons_answered_by(draft)) or bool(held_among([game.id]))
        case Action.UPHOLD:
            return any(case_reasons_answered_by(draft))
        case Action.STRIKE:
            return game is not None
        case Action.RENAME:
            return not player.erased
    return action in (Action.UNRANK, Action.SUSPEND)


def _make_sure_of_pace_sign(game: Game) -> None:
    """A win that was ruled on before it was screened has none, and so would be in no queue."""
    if not game.cheat_flags.filter(kind=CheatFlag.Kind.PACE).exists():
        PendingCheatCheck.objects.get_or_create(game=game)


def _answer_grounds(draft: Ruling, answer: Ruling) -> None:
    for grounds in case_reasons_answered_by(draft):
        grounds.update(answer=answer)
    _tell(Q(reports__answer=answer, reports__game_id=draft.game_id))


def _carry_out(ruling: Ruling) -> None:
    """Update all that depends on a ruling that has just come into force, or gone out of it."""
    if ruling.daily:
        queue_players_for_ranking(_players_affected_by(ruling.daily), DAILY.key)
    elif player := ruling.player:
        if ruling.action in (Action.CLEAR, Action.STRIKE) and ruling.game:
            queue_game_for_ranking(ruling.game)
        elif ruling.action == Action.UNRANK:
            queue_all_games_for_ranking(player)
        elif ruling.action == Action.SUSPEND:
            player.change(suspended=in_force(Action.SUSPEND).filter(player=player).exists())
        if rulings_shown_to(player).filter(pk=ruling.pk).exists():
            _tell(Q(pk=player.pk))
        update_case(player.id, ruling.game_id)
    transaction.on_commit(partial(hub.publish, Topic.LEADERBOARDS))


def rulings_shown_to(player: Player) -> QuerySet[Ruling]:
    """Not the clearing of a game that was never held: its player need not hear of the suspicion."""
    clearing = Q(action=Action.CLEAR) | Q(reverses__action=Action.CLEAR)
    return player.rulings.filter(~clearing | Q(game__result__too_quick=True, in_mid_game=False))


def _players_affected_by(daily: Daily) -> Iterable[str]:
    """Those who played that day, and those whose streak came up to it."""
    aside, before = voided_days(), daily.date - timedelta(days=1)
    while before in aside:
        before -= timedelta(days=1)
    results = Result.objects.filter(day__in=[before, daily.date])
    return results.values_list("player_id", flat=True).distinct()


def _tell(players: Q) -> None:
    """After the commit: a reporter's row may be locked by a ruling that waits for this one."""
    told = list(Player.objects.filter(players).values_list("id", flat=True))
    transaction.on_commit(lambda: Player.objects.filter(id__in=told).update(has_news=True))
