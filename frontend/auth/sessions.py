"""Which player a browser's request comes from."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import auth
from django.contrib.auth import SESSION_KEY, user_logged_in, user_logged_out
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from frontend.auth.renewal import mark_renewed
from frontend.http.handler import client_ip
from games.daily.attempts import spend_attempt_on_sign_in
from games.players.accounts import create_guest, rename
from games.players.ids import new_id
from games.players.models import Player
from games.races import rooms
from games.refusal import Refusal, gettext_noop

# The session key of a random id that survives signing out, to detect players who share a browser.
_BROWSER = "browser"


def signed_in_player(request: HttpRequest) -> Player | None:
    return request.user if request.user.is_authenticated else None


def required_player(request: HttpRequest) -> Player:
    if (player := signed_in_player(request)) is None:
        raise Refusal(
            "not_signed_in", gettext_noop("This browser has no player — sign in, or play a game")
        )
    return player


def player_or_new_guest(request: HttpRequest) -> Player:
    """Only actions call this, so a visitor who just browses does not become a guest."""
    if (player := signed_in_player(request)) is None:
        player = create_guest(client_ip(request))
        sign_in(request, player, is_new=True)
    player.require_not_suspended()
    return player


@contextmanager
def acting_player(request: HttpRequest, name: str | None = None) -> Iterator[Player]:
    """The browser's player or a new guest, in a transaction. A guest can choose a name on the way.

    If the action is refused, no guest is left behind, and the name is still free.
    """
    known = signed_in_player(request)
    with transaction.atomic():
        player = known or create_guest(client_ip(request), name)
        player.require_not_suspended()
        if known and name and not known.is_account:
            rename(player, name)
        yield player
    if known is None:
        sign_in(request, player, is_new=True)


def guests_of_browser(request: HttpRequest) -> list[Player]:
    """The browser's current guest, and any players who were recently deleted in it."""
    known_here = Player.objects.filter(browsers__browser=request.session.get(_BROWSER) or "")
    player = signed_in_player(request)
    return [
        *known_here.filter(erased=True),
        *([player] if player and not player.is_account else []),
    ]


def sign_in(
    request: HttpRequest, player: Player, *, spend_attempt: bool = False, is_new: bool = False
) -> None:
    """Make this the browser's player. Every way of signing in calls this. Raises `Refusal`.

    The caller has checked who is there. `spend_attempt` says that they agree to lose today's
    attempt if this browser has seen the deal, which is not asked of a player who `is_new`.
    A suspended player may sign in, to read the reason and to appeal.
    """
    if not player.is_active:
        raise Refusal("not_allowed", gettext_noop("This account is closed"))
    if not is_new:
        spend_attempt_on_sign_in(player, guests_of_browser(request), agreed=spend_attempt)
    if (earlier := signed_in_player(request)) and earlier != player:
        rooms.leave_all_rooms(earlier)
    browser = request.session.get(_BROWSER) or new_id()
    auth.login(request, player)  # noqa: TID251
    request.session[_BROWSER] = browser
    player.browsers.get_or_create(browser=browser)


def sign_out(request: HttpRequest) -> None:
    browser = request.session.get(_BROWSER)
    auth.logout(request)
    request.session[_BROWSER] = browser


@receiver(user_logged_in)
def _start_renewing(request: HttpRequest, **_: object) -> None:
    mark_renewed(request)


@receiver(user_logged_out)
def _leave_rooms(user: Player | None, **_: object) -> None:
    if user is not None:
        rooms.leave_all_rooms(user)


@receiver(post_delete, sender=Session)
def _close_its_sockets(instance: Session, **_: object) -> None:
    """Mark the player as changed, which makes every process recheck their sockets' credentials."""
    Player.objects.filter(id=instance.get_decoded().get(SESSION_KEY)).update(
        changed_at=timezone.now()
    )
