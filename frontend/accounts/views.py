"""The account page, and a function for each of its forms."""

from collections.abc import Callable
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from frontend.accounts import forms
from frontend.accounts.addresses import Addresses, addresses_of, change_address
from frontend.accounts.passkeys import passkeys_of, passkeys_work
from frontend.accounts.way_back import forget_way_back, remembers_way_back, way_back
from frontend.auth import devices
from frontend.auth.sessions import required_player, sign_out, signed_in_player, signing_up
from frontend.http.errors import mark_refused
from frontend.http.forms import as_sentence
from games.players import accounts, tokens
from games.players.accounts import rename
from games.players.models import Player
from games.refusal import Malformed, Refusal, excerpt, gettext_noop
from leaderboards.privacy.adopting import second_attempts_of
from leaderboards.privacy.erasing import erase
from leaderboards.privacy.exporting import personal_data

Fields = dict[str, Any]
FormHandler = Callable[[HttpRequest, Fields], HttpResponseBase]

# It carries a new token's secret to the next page, because the server must not store it.
_NEW_TOKEN_COOKIE = "new_token"
_NEW_TOKEN_COOKIE_AGE_S = 5 * 60
_MAX_LISTED = 50


@require_http_methods(["GET", "HEAD", "POST"])
@remembers_way_back
def account(request: HttpRequest) -> HttpResponseBase:
    if request.method != "POST":
        return _page(request)
    if (name := request.POST.get("form", "")) not in _FORMS:
        raise Malformed(gettext_noop("The account page has no form %(name)s"), name=excerpt(name))
    player = signed_in_player(request) if name == "sign_up" else required_player(request)
    has_account = player is not None and player.is_account
    if name == "sign_up" and has_account:
        return _done(request, _("You are signed in to an account already."))
    if name == "password" and not has_account:
        name = "sign_up"
    if name == "email" and not has_account:
        raise Refusal(
            "needs_account", gettext_noop("An e-mail address is for an account — make one first")
        )
    form_class, handler = _FORMS[name]
    form = form_class(request.POST, player, {})
    if form.is_valid():
        with form.catching_refusals():
            return handler(request, form.cleaned_data)
    return mark_refused(_page(request, {name: form}), form.refusal)


def _page(
    request: HttpRequest, refused: dict[str, forms.AccountForm] | None = None
) -> HttpResponse:
    player = signed_in_player(request)
    addresses = addresses_of(player) if player else Addresses("", "")
    initial = (
        {"name": player.username, "email": addresses.unconfirmed or addresses.confirmed}
        if player
        else {}
    )
    shown = {
        name: form_class(None, player, initial) for name, (form_class, _handler) in _FORMS.items()
    }
    if refused and "name" in refused:
        # A guest changes their name with the second button of the sign-up form.
        shown["sign_up"].initial = request.POST.dict()
    secret = request.COOKIES.get(_NEW_TOKEN_COOKIE)
    context = {
        "new_token": secret if secret and player and tokens.has_token(player, secret) else None,
        "forms": shown | (refused or {}),
        "has_mail": bool(settings.EMAIL_HOST),
        "accounts_only": not settings.FREECELL_RANK_GUESTS,
        "tokens": player.tokens.order_by("created_at") if player else [],
        "addresses": addresses,
        "passkeys_work": passkeys_work(request),
    }
    if player and player.is_account:
        context |= _about_account(request, player)
    template = "accounts/account.html" if player else "accounts/sign_up.html"
    page = render(request, template, context)
    if secret:
        page.delete_cookie(_NEW_TOKEN_COOKIE, request.path, samesite="Strict")
    return page


def _about_account(request: HttpRequest, player: Player) -> dict[str, Any]:
    adapter = get_adapter()
    must_prove = not player.has_usable_password() and adapter.is_reauthentication_required()
    return {
        "prove_url": must_prove and adapter.get_reauthentication_methods(player)[-1]["url"],
        "passkeys": passkeys_of(player),
        "has_single_sign_on": bool(settings.FREECELL_OIDC_ISSUER),
        "uses_single_sign_on": SocialAccount.objects.filter(user=player).exists(),
        "user_agent": devices.user_agent_of(request),
        "devices": devices.other_devices(request, player)[:_MAX_LISTED],
        "second_attempts": second_attempts_of(player)[:_MAX_LISTED],
    }


def _done(request: HttpRequest, message: str, page: str = "account") -> HttpResponse:
    messages.success(request, message)
    return redirect(page)


def _sign_up(request: HttpRequest, fields: Fields) -> HttpResponse:
    with signing_up(request, fields["name"], fields["password"]) as player:
        if email := fields["email"]:
            player.change(email=email)
    try:
        if email:
            change_address(request, player, email)
    except Refusal as refusal:
        messages.error(request, as_sentence(refusal))
    return forget_way_back(redirect(way_back(request, "account")))


def _rename(request: HttpRequest, fields: Fields) -> HttpResponse:
    player = required_player(request)
    player.require_not_suspended()
    rename(player, fields["name"])
    return _done(request, _("Your name is changed."))


def _change_password(request: HttpRequest, fields: Fields) -> HttpResponse:
    accounts.set_password(player := required_player(request), fields["password"])
    update_session_auth_hash(request, player)
    return _done(request, _("Your password is changed. Other devices and tokens are signed out."))


def _change_email(request: HttpRequest, fields: Fields) -> HttpResponse:
    change_address(request, required_player(request), fields["email"] or "")
    return redirect("account")


def _make_token(request: HttpRequest, fields: Fields) -> HttpResponse:
    player = required_player(request)
    player.require_not_suspended()
    response = redirect("account")
    response.set_cookie(
        _NEW_TOKEN_COOKIE,
        tokens.issue_token(player, **fields),
        _NEW_TOKEN_COOKIE_AGE_S,
        path=request.path,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )
    return response


def _revoke_token(request: HttpRequest, fields: Fields) -> HttpResponse:
    tokens.revoke_token(required_player(request), fields["digest"])
    return _done(request, _("That token is revoked."))


def _sign_out_devices(request: HttpRequest, fields: Fields) -> HttpResponse:
    others = devices.other_devices(request, required_player(request))
    if fields["device"] is None:
        devices.sign_out_devices(others)
        return _done(request, _("All your other devices are signed out."))
    devices.sign_out_devices(others.filter(pk=fields["device"]))
    return _done(request, _("That device is signed out."))


def _download(request: HttpRequest, fields: Fields) -> StreamingHttpResponse:
    """A form and not a download link, because a browser shows no page when such a link fails."""
    parts = personal_data(required_player(request))
    disposition = content_disposition_header(True, "freecell-my-data.json")
    return StreamingHttpResponse(
        parts, content_type="application/json", headers={"Content-Disposition": disposition}
    )


def _sign_out(request: HttpRequest, fields: Fields) -> HttpResponse:
    if not required_player(request).is_account:
        raise Malformed(gettext_noop("A guest cannot sign back in — make an account first"))
    sign_out(request)
    return _done(request, _("You are signed out."), "home")


def _delete(request: HttpRequest, fields: Fields) -> HttpResponse:
    erase(required_player(request))
    sign_out(request)
    return _done(request, _("Your account is deleted."), "home")


# By the value of the hidden field "form".
_FORMS: dict[str, tuple[type[forms.AccountForm], FormHandler]] = {
    "sign_up": (forms.SignUpForm, _sign_up),
    "name": (forms.NameForm, _rename),
    "password": (forms.PasswordForm, _change_password),
    "email": (forms.EmailForm, _change_email),
    "token": (forms.TokenForm, _make_token),
    "revoke": (forms.RevokeTokenForm, _revoke_token),
    "devices": (forms.DeviceForm, _sign_out_devices),
    "download": (forms.AccountForm, _download),
    "sign_out": (forms.AccountForm, _sign_out),
    "delete": (forms.DeleteAccountForm, _delete),
}
