"""The Moderators group, with only the permissions that moderating needs."""

from django.apps import AppConfig
from django.contrib.auth import get_permission_codename
from django.contrib.auth.models import Group, Permission
from django.db import connections

from games.daily.models import Daily
from games.jobs.models import Job
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from leaderboards.moderation.models import Case, Ruling
from leaderboards.moderation.targets import target_models
from leaderboards.results.models import Result

GROUP = "Moderators"
_VIEWED = [Case, Ruling, Result, Player, Daily, Job]


def make_group(app_config: AppConfig, using: str, **_: object) -> None:
    """Runs for each app after every `migrate`. Permissions that an admin has added are kept."""
    viewed = set(app_config.get_models()) & {*_VIEWED, *target_models()}
    if viewed and Group._meta.db_table in connections[using].introspection.table_names():
        names = [get_permission_codename("view", model._meta) for model in viewed]
        permissions = Permission.objects.using(using).filter(
            content_type__app_label=app_config.label, codename__in=[*names, "add_ruling"]
        )
        group, _made = Group.objects.using(using).get_or_create(name=GROUP)
        group.permissions.add(*permissions)


def appoint(player: Player) -> None:
    if not player.is_account:
        raise Refusal(
            "no_account",
            gettext_noop("%(name)s is a guest, and must set a password first"),
            name=player.username,
        )
    player.groups.add(Group.objects.get(name=GROUP))
    player.change(is_staff=True)


def dismiss(player: Player) -> None:
    player.groups.remove(Group.objects.get(name=GROUP))
    player.change(is_staff=player.is_superuser or bool(player.is_staff and player.groups.exists()))
