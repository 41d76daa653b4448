"""Renaming and closing what players name and run: a club, a series or a competition.

Such a target's `Moderated` columns are a projection of the rulings on it.
"""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Q, QuerySet

from games.clubs.membership import ORGANISING_ROLES
from games.clubs.models import Moderated
from games.clubs.titles import clean_title
from games.competitions.models import Organised
from games.infra.pubsub import Topic, hub
from games.players.models import Player
from games.players.names import friendly_name
from leaderboards.moderation.effects import in_force
from leaderboards.moderation.models import Action, Renaming, Ruling
from leaderboards.moderation.reasons import clean_reason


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
    _carry_out(target)
    return ruling


@transaction.atomic
def reverse_on_target(ruling: Ruling, moderator: Player, reason: str) -> Ruling | None:
    """Returns `None` if it is not in force."""
    assert ruling.target is not None
    target, reason = _lock(ruling.target), clean_reason(reason)
    if not _in_force_on(target, Action.RENAME, Action.CLOSE).filter(pk=ruling.pk).exists():
        return None
    reversal = Ruling.objects.create(
        action=Action.REVERSE, reverses=ruling, target=target, moderator=moderator, reason=reason
    )
    _carry_out(target)
    return reversal


@transaction.atomic
def reverse_all(action: Action, target: Moderated, moderator: Player, reason: str) -> Ruling | None:
    """Restore its name, or reopen it. Returns the last reversal."""
    rulings = _in_force_on(_lock(target), action)
    reversals = [reverse_on_target(ruling, moderator, reason) for ruling in rulings]
    return reversals[-1] if reversals else None


def rulings_on_targets_of(player: Player) -> QuerySet[Ruling]:
    """On the clubs, series and competitions that the player organises."""
    clubs = player.memberships.filter(role__in=ORGANISING_ROLES).values("club")
    theirs = Q(target_id__in=clubs)
    for model in target_models():
        if issubclass(model, Organised):
            theirs |= Q(target_id__in=model._base_manager.filter(organiser=player).values("pk"))
    return Ruling.objects.filter(theirs)


def possible_targets() -> Iterator[Moderated]:
    """Everything that has been ruled on, or whose columns say so."""
    for model in target_models():
        ruled_on = Ruling.objects.filter(target_type=ContentType.objects.get_for_model(model))
        untouched = Q(closed=False, former_name="", moderator_reason="")
        yield from model._base_manager.filter(Q(pk__in=ruled_on.values("target_id")) | ~untouched)


def repair_target(target: Moderated) -> list[str]:
    with transaction.atomic():
        if not _update_columns(_lock(target)):
            return []
        hub.publish_on_commit(Topic.RULING)
    return [f"{type(target).__name__} {target.pk}: Its name or state differed from its rulings"]


def _name_to_give(typed: str | None) -> str:
    return clean_title(typed) if typed else friendly_name()


def _model_with_columns(model: type[Moderated]) -> Any:
    return model._meta.get_field("closed").model


def _lock(target: Moderated) -> Moderated:
    rows: QuerySet[Moderated] = _model_with_columns(type(target))._base_manager.all()
    return rows.select_for_update(no_key=True).get(pk=target.pk)


def _in_force_on(target: Moderated, *actions: Action) -> QuerySet[Ruling]:
    target_type = ContentType.objects.get_for_model(target)
    return in_force(*actions).filter(target_type=target_type, target_id=target.pk).order_by("id")


def _carry_out(target: Moderated) -> None:
    _update_columns(target)
    hub.publish_on_commit(Topic.LEADERBOARDS)
    hub.publish_on_commit(Topic.RULING)


def _update_columns(target: Moderated) -> bool:
    """Returns whether any differed. Hold the target's lock."""
    closing, rename = (_in_force_on(target, one).last() for one in (Action.CLOSE, Action.RENAME))
    shown = closing or rename
    columns = {
        "name": rename.renaming.given if rename else target.former_name or target.name,
        "former_name": rename.renaming.former if rename else "",
        "closed": closing is not None or target.is_abandoned(),
        "moderator_reason": shown.reason if shown else "",
    }
    if all(getattr(target, name) == value for name, value in columns.items()):
        return False
    type(target)._base_manager.filter(pk=target.pk).update(**columns)
    return True
