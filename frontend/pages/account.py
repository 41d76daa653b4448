"""The account page, and a function for each of its forms."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from frontend.errors import status_of
from frontend.visitors import address_of, required_player, sign_in, sign_out, signed_in_player
from games.players import accounts, tokens
from games.players.guests import create_guest
from games.players.models import Player
from games.players.naming import rename
from games.refusal import Malformed, Refusal, excerpt
from leaderboards.people.erasing import erase


@require_http_methods(["GET", "HEAD", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    if (name := request.POST.get("form", "")) not in _FORMS:
        raise Malformed(f"The account page has no form {excerpt(name)}")
    try:
        return _FORMS[name](request)
    except Refusal as refusal:
        if refusal.code == "not_signed_in":
            raise
        return _page(request, status_of(refusal), faults={name: refusal.message})


def _page(request: HttpRequest, status: int = 200, **more: Any) -> HttpResponse:
    player = signed_in_player(request)
    context = {
        "has_mail": bool(settings.EMAIL_HOST),
        "accounts_only": not settings.FREECELL_RANK_GUESTS,
        "tokens": player.tokens.order_by("created_at") if player else [],
    }
    template = "players/account.html" if player else "players/sign_up.html"
    return render(request, template, context | more, status=status)


def _done(request: HttpRequest, news: str, page: str = "account") -> HttpResponse:
    messages.success(request, news)
    return redirect(page)


def _confirmed_player(request: HttpRequest) -> Player:
    player = required_player(request)
    accounts.confirm_password(player, request.POST.get("current", ""), address_of(request))
    return player


def _sign_up(request: HttpRequest) -> HttpResponse:
    if signed_in_player(request):
        # From an old tab: a new player would take the place of the one who plays here now.
        return _done(request, "This browser has a player already.")
    hashed = make_password(accounts.clean_password(request.POST.get("password", "")))
    email = accounts.clean_email(request.POST.get("email", ""))
    with transaction.atomic():
        player = create_guest(address_of(request), request.POST.get("name", ""))
        player.change(password=hashed, email=email)
    sign_in(request, player)
    return _done(request, "Your account is made.")


def _rename(request: HttpRequest) -> HttpResponse:
    player = required_player(request)
    player.require_good_standing()
    rename(player, request.POST.get("name", ""))
    return _done(request, "Your name is changed.")


def _set_password(request: HttpRequest) -> HttpResponse:
    player = _confirmed_player(request)
    was_account = player.is_account
    email = accounts.clean_email(request.POST.get("email", player.email))
    accounts.set_password(player, request.POST.get("password", ""))
    player.change(email=email)
    update_session_auth_hash(request, player)
    if was_account:
        return _done(request, "Your password is changed. Other devices and tokens are signed out.")
    return _done(request, "You have an account now, with all your games. Sign in anywhere.")


def _set_email(request: HttpRequest) -> HttpResponse:
    _confirmed_player(request).change(email=accounts.clean_email(request.POST.get("email", "")))
    return _done(request, "Your e-mail address is changed.")


def _make_token(request: HttpRequest) -> HttpResponse:
    player = required_player(request)
    player.require_good_standing()
    label = tokens.clean_label(request.POST.get("label", ""))
    return _page(request, new_token=tokens.issue_token(player, label))


def _revoke_token(request: HttpRequest) -> HttpResponse:
    tokens.revoke_token(required_player(request), request.POST.get("digest", ""))
    return _done(request, "That token is revoked.")


def _sign_out(request: HttpRequest) -> HttpResponse:
    if not required_player(request).is_account:
        raise Malformed("A guest could not sign in again — set a password first")
    sign_out(request)
    return _done(request, "You are signed out.", "home")


def _delete(request: HttpRequest) -> HttpResponse:
    if "sure" not in request.POST:
        raise Malformed("Tick the box to say that you are sure")
    erase(_confirmed_player(request))
    sign_out(request)
    return _done(request, "Your account is deleted.", "home")


_FORMS: dict[str, Callable[[HttpRequest], HttpResponse]] = {
    "sign_up": _sign_up,
    "name": _rename,
    "password": _set_password,
    "email": _set_email,
    "token": _make_token,
    "revoke": _revoke_token,
    "sign_out": _sign_out,
    "delete": _delete,
}
