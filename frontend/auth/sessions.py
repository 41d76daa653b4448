"""Which player a browser's request comes from."""

from collections.abc import Iterator
from contextlib import contextmanager

from allauth.account.signals import authentication_step_completed
from django.contrib import auth, messages
from django.contrib.auth import SESSION_KEY, user_logged_in, user_logged_out
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.translation import gettext, ngettext

from frontend.auth.devices import note_device
from frontend.auth.renewal import mark_renewed
from frontend.auth.session_store import user_of
from frontend.http.handler import client_ip
from games.daily.attempts import spend_attempt_on_sign_in
from games.players.accounts import (
    create_account,
    create_guest,
    hash_password,
    make_account_of_guest,
    rename,
)
from games.players.ids import new_id
from games.players.models import Player
from games.races import rooms
from games.refusal import Refusal, gettext_noop
from leaderboards.privacy.adopting import adopt

# The session key of a random id that survives signing out, to detect players who share a browser.
_BROWSER = "browser"
_CHOICES = "sign_in_choices"
_CHOICE_FIELDS = "someone_else", "spend_attempt"
_PROVED_AT = "proved_at"
_PROOF_LASTS_S = 10 * 60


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


def guest_of_browser(request: HttpRequest) -> Player | None:
    """It is found even in a view that `hides_player`."""
    player = user_of(request)
    return player if player.is_authenticated and not player.is_account else None


def deleted_players_of_browser(request: HttpRequest) -> list[Player]:
    """Those who were deleted or adopted lately."""
    browser = request.session.get(_BROWSER) or ""
    return list(Player.objects.filter(browsers__browser=browser, erased=True))


def remember_sign_in_choices(request: HttpRequest) -> None:
    """Keep what the sign-in form said, since more steps may come before `sign_in`."""
    request.session[_CHOICES] = [name for name in _CHOICE_FIELDS if request.POST.get(name)]


def sign_in(request: HttpRequest, player: Player, *, is_new: bool = False) -> None:
    """Make this the browser's player. Every way of signing in calls this. Raises `Refusal`.

    The caller has checked who is there. Unless the player `is_new`, they adopt the browser's guest.
    A suspended player may sign in, to read the reason and to appeal.
    """
    if not player.is_active:
        raise Refusal("not_allowed", gettext_noop("This account is closed"))
    earlier = user_of(request)
    if not is_new:
        _settle_guests(request, player)
    if earlier.is_authenticated and earlier != player:
        rooms.leave_all_rooms(earlier)
    browser = request.session.get(_BROWSER) or new_id()
    auth.login(request, player)  # noqa: TID251
    request.session[_BROWSER] = browser
    player.browsers.get_or_create(browser=browser)
    if player.is_account:
        note_proof(request)


def _settle_guests(request: HttpRequest, account: Player) -> None:
    """Adopt the guest, or else leave it. If it has seen today's deal, that has to count."""
    choices, guest = request.session.pop(_CHOICES, []), guest_of_browser(request)
    seen_by = [*deleted_players_of_browser(request), *filter(None, [guest])]
    with transaction.atomic():
        adopted = guest and "someone_else" not in choices and adopt(guest.id, account.id)
        spend_attempt_on_sign_in(account, seen_by, agreed="spend_attempt" in choices)
    if guest and adopted:
        account.refresh_from_db()
        with translation.override(account.language or translation.get_language()):
            messages.success(request, _describe_adoption(guest))


def _describe_adoption(guest: Player) -> str:
    note = gettext("All that you had as the guest %(name)s is in your account now.")
    if count := guest.games.count():
        note += " " + ngettext(
            "%(count)d of its games does not count, because your account has an attempt of its "
            "own. Your account page lists it.",
            "%(count)d of its games do not count, because your account has attempts of its own. "
            "Your account page lists them.",
            count,
        )
    return note % {"name": guest.username, "count": count}


def note_proof(request: HttpRequest) -> None:
    """The browser's player has just proved who they are."""
    request.session[_PROVED_AT] = timezone.now().timestamp()


def has_recent_proof(request: HttpRequest) -> bool:
    return bool(timezone.now().timestamp() - request.session.get(_PROVED_AT, 0) < _PROOF_LASTS_S)


@contextmanager
def signing_up(request: HttpRequest, name: str | None, password: str) -> Iterator[Player]:
    """Like `acting_player`, but with a new account, or with the browser's guest made into one."""
    # Hashing is slow, and must not hold the database's write lock.
    hashed, guest = hash_password(password), signed_in_player(request)
    try:
        with transaction.atomic():
            if guest:
                make_account_of_guest(guest, name, hashed)
            yield (player := guest or create_account(client_ip(request), name, hashed))
    except Refusal:
        if guest:
            guest.refresh_from_db()
        raise
    if guest:
        auth.update_session_auth_hash(request, guest)
        note_proof(request)
    else:
        sign_in(request, player, is_new=True)
    message = gettext("You have an account now. Sign in anywhere as %(name)s.")
    messages.success(request, message % {"name": player.username})


def sign_out(request: HttpRequest) -> None:
    browser = request.session.get(_BROWSER)
    auth.logout(request)
    request.session[_BROWSER] = browser


@receiver(user_logged_in)
def _start_renewing(request: HttpRequest, user: Player, **_: object) -> None:
    mark_renewed(request)
    note_device(request, user)


@receiver(authentication_step_completed)
def _note_step(request: HttpRequest, user: Player, **_: object) -> None:
    # A step toward signing in as someone else proves nothing about this browser's player.
    if request.session.get(SESSION_KEY) == user.id:
        note_proof(request)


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
