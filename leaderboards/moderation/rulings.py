"""Making and reversing rulings. No ruling changes an event or a result."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet

from games.clubs.models import Moderated
from games.competitions.entry import set_removed
from games.daily.models import Daily
from games.infra.pubsub import Topic, hub
from games.log import Status
from games.modes import DAILY
from games.players.accounts import account_behind
from games.players.locking import lock_player
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from games.store.models import Game, Snapshot
from leaderboards.moderation.cases import (
    answer_reasons,
    appeals_in,
    case_reasons_answered_by,
    reopen_case_reasons,
    update_case,
)
from leaderboards.moderation.effects import held_among, in_force, voided_days
from leaderboards.moderation.models import RENAMES, SUSPENSIONS, Action, Appeal, Report, Ruling
from leaderboards.moderation.reasons import clean_reason
from leaderboards.moderation.renaming import give_name_back, impose_name
from leaderboards.moderation.targets import (
    carry_out_closures,
    record_closures,
    reverse_on_target,
    rule_on_target,
)
from leaderboards.moderation.telling import tell_of_ruling, tell_reporters
from leaderboards.results.changes import (
    queue_all_games_for_ranking,
    queue_game_for_ranking,
    queue_players_for_ranking,
)
from leaderboards.results.models import Result

Subject = Game | Player | Daily | Moderated
"""A ruling on a player can be made on one of their games, and then answers that game's case."""


@transaction.atomic
def rule(
    action: Action, subject: Subject, moderator: Player, reason: str, new_name: str | None = None
) -> Ruling | None:
    """Returns `None`, and records nothing, if it would change nothing. Raises `Refusal`.

    If the same penalty is already in force, no new ruling is made. The earlier one answers the
    case's new flags and reports, and is returned.
    """
    if isinstance(subject, Moderated):
        return rule_on_target(action, subject, moderator, reason, new_name)
    ruling = _draft(action, subject, moderator, reason)
    if not _would_change_anything(ruling):
        return None
    if earlier := _already_in_force(ruling):
        _answer_reasons(ruling, earlier)
        update_case(str(ruling.player_id), ruling.game_id)
        return earlier
    ruling.save()
    if action in RENAMES and ruling.player and not ruling.player.erased:
        impose_name(ruling, ruling.player, new_name)
    if action == Action.EXPEL:
        record_closures(ruling)
    _answer_reasons(ruling, ruling)
    carry_out(ruling)
    return ruling


@transaction.atomic
def reverse(ruling: Ruling, moderator: Player, reason: str) -> Ruling | None:
    """Returns `None` if it is not in force. Raises `Refusal`."""
    if ruling.action == Action.HOLD:
        raise Refusal("not_allowed", gettext_noop("A hold ends when its win is cleared or struck"))
    if ruling.is_on_second_attempts:
        raise Refusal("not_allowed", gettext_noop("A player’s second attempts can never count"))
    if ruling.target_id:
        return reverse_on_target(ruling, moderator, reason)
    subject = ruling.game or ruling.player or ruling.daily
    assert subject is not None
    # A moderator who may not make this ruling may not reverse it either.
    reversal = _draft(Action(ruling.action), subject, moderator, reason)
    reversal.action = Action.REVERSE
    reversal.competition = ruling.competition
    reversal.reverses = ruling = Ruling.objects.get(pk=ruling.pk)
    if ruling.action == Action.REVERSE or Ruling.objects.filter(reverses=ruling).exists():
        return None
    return complete_reversal(reversal)


def complete_reversal(reversal: Ruling) -> Ruling:
    """Save one whose ruling is in force, and undo that. Hold the lock on its subject."""
    ruling = reversal.reverses
    assert ruling is not None
    reversal.save()
    if ruling.action in RENAMES and reversal.player:
        give_name_back(reversal, reversal.player)
    tell_reporters(Report.objects.filter(answer=ruling))
    # Granting an appeal decides the case for the player, so its reports are not judged again.
    grants_appeal = Appeal.objects.filter(ruling=ruling).update(answer=reversal) > 0
    reopen_case_reasons(ruling, hold_only=grants_appeal)
    carry_out(ruling)
    return reversal


@transaction.atomic
def grant_appeals(subject: Game | Player, moderator: Player, reason: str) -> Ruling | None:
    """Reverse each penalty whose appeal is waiting in this case. Returns the last reversal."""
    game, player = (subject, subject.player) if isinstance(subject, Game) else (None, subject)
    lock_player(player.id)
    waiting = appeals_in(player.id, game.id if game else None).filter(answer=None)
    reversals = [reverse(appeal.ruling, moderator, reason) for appeal in waiting]
    return reversals[-1] if reversals else None


def available_actions(subject: Game | Player) -> list[Action]:
    """The actions that would change something."""
    game, player = (subject, subject.player) if isinstance(subject, Game) else (None, subject)
    drafts = (Ruling(action=action, player=player, game=game) for action in Action)
    return [Action(draft.action) for draft in drafts if _would_change_anything(draft)]


def _draft(
    action: Action, subject: Game | Player | Daily, moderator: Player, reason: str
) -> Ruling:
    """An unsaved ruling. Locks its subject, so that concurrent rulings run one after another."""
    ruling = Ruling(action=action, moderator=moderator, reason=clean_reason(reason))
    if isinstance(subject, Daily):
        ruling.daily = Daily.objects.select_for_update(no_key=True).get(pk=subject.pk)
        return ruling
    ruling.game = subject if isinstance(subject, Game) else None
    player_id = subject.player_id if isinstance(subject, Game) else subject.id
    ruling.player = lock_player(account_behind(player_id))
    ruling.in_mid_game = Snapshot.objects.filter(game=ruling.game, status=Status.PLAYING).exists()
    if ruling.player == moderator:
        raise Refusal("own_case", gettext_noop("You cannot rule on your own case"))
    protected = ruling.player.is_staff and not moderator.is_superuser
    if protected and action in (Action.RENAME, *SUSPENSIONS):
        raise Refusal(
            "outranked", gettext_noop("Only an admin can rename or suspend a staff member")
        )
    return ruling


def _already_in_force(draft: Ruling) -> Ruling | None:
    subjects = {
        Action.STRIKE: Q(game_id=draft.game_id),
        Action.UNRANK: Q(player_id=draft.player_id),
        Action.SUSPEND: Q(player_id=draft.player_id),
        Action.EXPEL: Q(player_id=draft.player_id),
        Action.VOID: Q(daily_id=draft.daily_id),
    }
    action = Action(draft.action)
    return in_force(action).filter(subjects[action]).first() if action in subjects else None


def _would_change_anything(draft: Ruling) -> bool:
    action, player, game = Action(draft.action), draft.player, draft.game
    if _already_in_force(draft):
        return any(reasons.exists() for reasons in case_reasons_answered_by(draft))
    if player is None:
        return action == Action.VOID
    match action:
        case Action.CLEAR if game:
            # Clearing a struck game would tell its reporters that they were wrong.
            if in_force(Action.STRIKE).filter(game=game).exists():
                return False
            return any(case_reasons_answered_by(draft)) or bool(held_among([game.id]))
        case Action.CLEAR | Action.UPHOLD:
            return any(case_reasons_answered_by(draft))
        case Action.STRIKE:
            return game is not None
        case Action.RENAME:
            return not player.erased
    return action in (Action.UNRANK, *SUSPENSIONS)


def _answer_reasons(draft: Ruling, answer: Ruling) -> None:
    for reasons in case_reasons_answered_by(draft):
        answer_reasons(reasons, answer)
    if draft.game and draft.action == Action.EXPEL and draft.player and draft.player.reported.all():
        update_case(draft.player.id, None)


def carry_out(ruling: Ruling) -> None:
    """Update everything that depends on a ruling that was just made or reversed."""
    if ruling.daily:
        queue_players_for_ranking(_players_affected_by(ruling.daily), DAILY.key)
        tell_of_ruling(ruling)
    elif player := ruling.player:
        if ruling.action in (Action.CLEAR, Action.STRIKE) and ruling.game:
            queue_game_for_ranking(ruling.game)
        elif ruling.action == Action.UNRANK:
            queue_all_games_for_ranking(player)
        elif ruling.action in SUSPENSIONS:
            player.change(suspended=in_force(*SUSPENSIONS).filter(player=player).exists())
            carry_out_closures(ruling)
        elif ruling.action == Action.DISQUALIFY and ruling.competition:
            is_out = in_force(Action.DISQUALIFY).filter(
                player=player, competition=ruling.competition
            )
            set_removed(ruling.competition, player, removed=is_out.exists())
        if rulings_shown_to(player).filter(pk=ruling.pk).exists():
            tell_of_ruling(ruling)
        update_case(player.id, ruling.game_id)
    if ruling.competition_id:
        return
    hub.publish_on_commit(Topic.LEADERBOARDS)
    hub.publish_on_commit(Topic.RULING)


def rulings_shown_to(player: Player) -> QuerySet[Ruling]:
    """Leaves out the clearing of a game that was never held: its player saw no suspicion."""
    clearing = Q(action=Action.CLEAR) | Q(reverses__action=Action.CLEAR)
    once_held = player.rulings.filter(action=Action.HOLD).values("game")
    return player.rulings.filter(~clearing | Q(game__in=once_held, in_mid_game=False))


def _players_affected_by(daily: Daily) -> Iterable[str]:
    """The players of that day, and those of the day before, whose streaks it may have ended."""
    voided, before = voided_days(), daily.date - timedelta(days=1)
    while before in voided:
        before -= timedelta(days=1)
    results = Result.objects.filter(day__in=[before, daily.date])
    return results.values_list("player_id", flat=True).distinct()
