"""Erasing a player who asks for it, and guests who never played."""

from contextlib import suppress
from datetime import timedelta

from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.utils import timezone

from games.log import Status
from games.play.lifecycle import close_game
from games.players.ids import new_id
from games.players.models import Player, PlayerBrowser
from games.players.names import ERASED
from games.players.privacy import IDLE_GUEST_LIFETIME, personal_data_by_app
from games.refusal import Refusal, gettext_noop

_KEEP_BROWSERS_FOR = timedelta(days=1)


def erase(player: Player) -> None:
    """Their games are kept under an anonymous name, because others' ranks depend on them."""
    other_admins = Player.objects.filter(is_superuser=True, is_active=True).exclude(pk=player.pk)
    if player.is_superuser and not other_admins.exists():
        raise Refusal(
            "last_admin", gettext_noop("You are the site's only admin — make another one first")
        )
    for game in player.games.filter(snapshot__status=Status.PLAYING):
        close_game(game)
    _erase_from_apps(player)
    with transaction.atomic():
        player.change(
            username=f"{ERASED} {new_id()[:8]}",
            password=make_password(None),
            email="",
            language="",
            table_settings="",
            last_login=None,
            is_account=False,
            has_record=False,
            erased=True,
            is_active=False,
            is_staff=False,
            is_superuser=False,
        )
        player.groups.clear()
        player.user_permissions.clear()
        player.barred_names.all().delete()
        LogEntry.objects.filter(object_id=player.id).update(object_repr=player.username)


def clear_idle_guests() -> None:
    """Delete old guests who have no game, and nothing else that is worth keeping."""
    idle = Player.objects.filter(
        is_account=False,
        date_joined__lt=timezone.now() - IDLE_GUEST_LIFETIME,
        is_staff=False,
        games=None,
    )
    for app in personal_data_by_app():
        idle = idle.exclude(app.players_with_data())
    for guest_id in idle.values_list("pk", flat=True):
        with suppress(IntegrityError), transaction.atomic():
            # They may have made an account or started a game since the list was read.
            Player.objects.select_for_update().filter(pk=guest_id).first()
            for guest in idle.filter(pk=guest_id):
                _erase_from_apps(guest)
                guest.delete()


def forget_erased_players_browsers() -> None:
    """Kept for a day, or erasing a guest would hide that its browser saw the daily's cards."""
    long_ago = timezone.now() - _KEEP_BROWSERS_FOR
    PlayerBrowser.objects.filter(player__erased=True, player__changed_at__lt=long_ago).delete()


def _erase_from_apps(player: Player) -> None:
    for app in personal_data_by_app():
        with transaction.atomic():
            app.erase(player)
