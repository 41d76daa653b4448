"""Renaming and closing what players name and run: a club, a series or a competition.

Such a target's `Moderated` columns are a projection of the rulings on it. A competition's parts are
closed and reopened with it.
"""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.clubs.membership import ORGANISING_ROLES
from games.clubs.models import Club, ClubRole, Moderated
from games.clubs.titles import clean_title
from games.competitions.models import Competition, Organised
from games.infra.pubsub import Topic, hub
from games.players.locking import lock_player, lock_players
from games.players.models import Player
from games.players.names import friendly_name
from games.refusal import Refusal, gettext_noop
from leaderboards.moderation.cases import (
    answer_reasons,
    reopen_case_reasons,
    update_case,
)
from leaderboards.moderation.effects import in_force
from leaderboards.moderation.models import Action, Closure, Renaming, Report, Ruling
from leaderboards.moderation.reasons import clean_reason
from leaderboards.moderation.telling import tell_reporters


def target_models() -> list[type[Moderated]]:
    """Those whose own tables have the columns. A kind of competition counts as `Competition`."""
    return [
        model
        for model in apps.get_models()
        if issubclass(model, Moderated) and model is _model_with_columns(model)
    ]


@transaction.atomic
def rule_on_target(
    action: Action, target: Moderated, moderator: Player, reason: str, new_name: str | None
) -> Ruling | None:
    """Rename or close it. Returns `None`, and records nothing, if that would change nothing."""
    reports = Report.objects.filter(**about(target), answer=None)
    # A player is locked before what they made, as in an expulsion.
    reported = lock_players(*sorted({str(one.player_id) for one in reports}))
    target = _lock(target)
    ruling = Ruling(action=action, target=target, moderator=moderator, reason=clean_reason(reason))
    if action == Action.CLOSE and not _in_force_on(target, action).exists():
        ruling.save()
    elif action == Action.RENAME and target.name not in ("", given := _name_to_give(new_name)):
        ruling.save()
        former = target.former_name or target.name
        Renaming.objects.create(ruling=ruling, former=former, given=given)
    else:
        return None
    answer_reasons(reports.filter(player__in=reported), ruling)
    for player in reported:
        update_case(player.id, None)
    _carry_out(target)
    return ruling


@transaction.atomic
def reverse_on_target(ruling: Ruling, moderator: Player, reason: str) -> Ruling | None:
    """Returns `None` if it is not in force."""
    assert ruling.target is not None
    for player_id in sorted({str(one.player_id) for one in Report.objects.filter(answer=ruling)}):
        lock_player(player_id)
    target, reason = _lock(ruling.target), clean_reason(reason)
    if not _in_force_on(target, Action.RENAME, Action.CLOSE).filter(pk=ruling.pk).exists():
        return None
    reversal = Ruling.objects.create(
        action=Action.REVERSE, reverses=ruling, target=target, moderator=moderator, reason=reason
    )
    if other := _in_force_on(target, Action.RENAME, Action.CLOSE).last():
        Report.objects.filter(answer=ruling, made_at__lte=other.made_at).update(answer=other)
    tell_reporters(Report.objects.filter(answer=ruling))
    reopen_case_reasons(ruling, hold_only=False)
    _carry_out(target)
    return reversal


@transaction.atomic
def reverse_all(action: Action, target: Moderated, moderator: Player, reason: str) -> Ruling | None:
    """Restore its name, or reopen it. Returns the last reversal."""
    if action == Action.CLOSE and _closures_of(target).exists():
        raise Refusal(
            "not_allowed",
            gettext_noop("It was closed when its maker was expelled — reverse that ruling instead"),
        )
    rulings = _in_force_on(target, action)
    reversals = [reverse_on_target(ruling, moderator, reason) for ruling in rulings]
    return reversals[-1] if reversals else None


def record_closures(expulsion: Ruling) -> None:
    """Note what the player owns or organises. A room with no name that is over shows nothing."""
    player = expulsion.player
    made: list[Moderated] = [
        *Club.objects.filter(memberships__player=player, memberships__role=ClubRole.OWNER)
    ]
    over = Q(name="", closes_at__lte=timezone.now())
    for model in _organised_models():
        rows = model._base_manager.filter(organiser=player).only("pk")
        made += rows.exclude(over | Q(part_of__isnull=False)) if model is Competition else rows
    Closure.objects.bulk_create(Closure(ruling=expulsion, target=target) for target in made)


def carry_out_closures(ruling: Ruling) -> None:
    """A spammer may have made thousands of rooms, and on SQLite moves wait for this."""
    ids = ruling.closures.values("target_id")
    for club in Club.objects.filter(pk__in=ids):
        _update_columns(_lock(club))
    expelled = Closure.objects.filter(ruling__in=in_force(Action.EXPEL)).values("target_id")
    closed = Q(pk__in=expelled) | Q(pk__in=in_force(Action.CLOSE).values("target_id"))
    for model in _organised_models():
        rows = model._base_manager.filter(pk__in=ids)
        rows.filter(closed).update(closed=True)
        rows.exclude(closed).update(closed=False)
    parts = Competition.objects.filter(part_of__in=ids)
    parts.filter(part_of__closed=True).update(closed=True)
    parts.filter(part_of__closed=False).exclude(closed).update(closed=False)


def answerable_for(target: Moderated) -> Player | None:
    """A club's owner, or an event's organiser. It is `None` for what the site itself runs."""
    if isinstance(target, Organised):
        return target.organiser
    owners = Player.objects.filter(memberships__club=target.pk, memberships__role=ClubRole.OWNER)
    return owners.first()


def about(target: Moderated) -> dict[str, Any]:
    """The fields of an `AboutTarget` that name it."""
    target_type = ContentType.objects.get_for_model(_model_with_columns(type(target)))
    return {"target_type": target_type, "target_id": target.pk}


def rulings_on_targets_of(player: Player) -> QuerySet[Ruling]:
    """On the clubs, series and competitions that the player organises."""
    clubs = player.memberships.filter(role__in=ORGANISING_ROLES).values("club")
    theirs = Q(target_id__in=clubs)
    for model in _organised_models():
        theirs |= Q(target_id__in=model._base_manager.filter(organiser=player).values("pk"))
    return Ruling.objects.filter(theirs)


def possible_targets() -> Iterator[Moderated]:
    """Everything that has been ruled on, or whose columns say so."""
    for model in target_models():
        ruled_on = Ruling.objects.filter(target_type=ContentType.objects.get_for_model(model))
        named = Q(pk__in=ruled_on.values("target_id")) | Q(
            pk__in=Closure.objects.values("target_id")
        )
        untouched = Q(closed=False, former_name="", moderator_reason="")
        yield from model._base_manager.filter(named | ~untouched)


def repair_target(target: Moderated) -> list[str]:
    with transaction.atomic():
        if not _update_columns(_lock(target)):
            return []
        hub.publish_on_commit(Topic.RULING)
    return [f"{type(target).__name__} {target.pk}: Its name or state differed from its rulings"]


def _organised_models() -> list[type[Organised]]:
    return [model for model in target_models() if issubclass(model, Organised)]


def _name_to_give(typed: str | None) -> str:
    return clean_title(typed) if typed else friendly_name()


def _model_with_columns(model: type[Moderated]) -> Any:
    return model._meta.get_field("closed").model


def _lock(target: Moderated) -> Moderated:
    rows: QuerySet[Moderated] = _model_with_columns(type(target))._base_manager.all()
    return rows.select_for_update(no_key=True).get(pk=target.pk)


def _in_force_on(target: Moderated, *actions: Action) -> QuerySet[Ruling]:
    return in_force(*actions).filter(**about(target)).order_by("id")


def _closures_of(target: Moderated) -> QuerySet[Closure]:
    return Closure.objects.filter(**about(target), ruling__in=in_force(Action.EXPEL))


def _carry_out(target: Moderated) -> None:
    _update_columns(target)
    hub.publish_on_commit(Topic.LEADERBOARDS)
    hub.publish_on_commit(Topic.RULING)


def _update_columns(target: Moderated) -> bool:
    """Returns whether any differed. Hold the target's lock."""
    closing, rename = (_in_force_on(target, one).last() for one in (Action.CLOSE, Action.RENAME))
    # An expulsion's reason is for its player, and not for a club's other members.
    shown = closing or rename
    columns = {
        "name": rename.renaming.given if rename else target.former_name or target.name,
        "former_name": rename.renaming.former if rename else "",
        "closed": closing is not None or _closures_of(target).exists() or target.stays_closed(),
        "moderator_reason": shown.reason if shown else "",
    }
    if all(getattr(target, name) == value for name, value in columns.items()):
        return False
    type(target)._base_manager.filter(pk=target.pk).update(**columns)
    if isinstance(target, Competition):
        for part in target.parts.order_by("pk"):
            _update_columns(_lock(part))
    return True
