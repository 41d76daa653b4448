"""The Moderators group, with only the permissions that moderating needs."""

from django.contrib.auth.models import Group, Permission
from django.db import connections

from games.players.models import Player
from games.refusal import Refusal, gettext_noop

GROUP = "Moderators"
_PERMISSIONS = [
    "view_case",
    "view_ruling",
    "add_ruling",
    "view_result",
    "view_player",
    "view_daily",
    "view_club",
    "view_tournament",
    "view_series",
    "view_job",
]


def make_group(using: str, **_: object) -> None:
    """Runs after every `migrate`. Permissions that an admin has added to the group are kept."""
    if Group._meta.db_table in connections[using].introspection.table_names():
        group, _made = Group.objects.using(using).get_or_create(name=GROUP)
        group.permissions.add(*Permission.objects.using(using).filter(codename__in=_PERMISSIONS))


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
