"""Signing in through the operator's OpenID Connect provider."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from typing import Any

from allauth.account.decorators import reauthentication_required
from allauth.account.models import EmailAddress
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialAccount, SocialLogin
from allauth.socialaccount.providers.base import AuthProcess
from allauth.socialaccount.providers.openid_connect import views
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST
from requests import RequestException

from frontend.accounts.sign_in import hides_player, refusals_lead_to
from frontend.auth.sessions import remember_sign_in_choices, signed_in_player
from frontend.http.handler import client_ip
from frontend.http.local_urls import local_url
from games.infra.request_slots import release_request_slot
from games.players.accounts import create_account, hash_password, rename
from games.players.models import Player
from games.players.names import MAX_NAME_LENGTH
from games.refusal import Refusal, gettext_noop

logger = logging.getLogger(__name__)

PROVIDER = "sso"
_NAMESAKES = 20


@hides_player
@require_POST
def start(request: HttpRequest) -> HttpResponse:
    remember_sign_in_choices(request)
    return _go_to_provider(request, AuthProcess.LOGIN)


@refusals_lead_to("account")
@require_POST
@reauthentication_required(app="allauth.socialaccount")
def connect(request: HttpRequest) -> HttpResponse:
    """Let the account that is signed in use single sign-on too."""
    if not request.user.is_account:  # type: ignore[union-attr]
        return redirect("sign-in")
    return _go_to_provider(request, AuthProcess.CONNECT)


@login_not_required
@require_GET
def callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    """An account stays in sight, because it may be connecting."""
    player = signed_in_player(request)
    around = refusals_lead_to("account") if player and player.is_account else hides_player
    return around(_finish)(request)


def _go_to_provider(request: HttpRequest, process: str) -> HttpResponse:
    with _asking_provider():
        provider = SingleSignOnAdapter().get_provider(request, PROVIDER)
        next_url = local_url(request, request.POST.get("next"))
        response: HttpResponse = provider.redirect(request, process, next_url)
    return response


def _finish(request: HttpRequest) -> HttpResponse:
    with _asking_provider():
        response: HttpResponse = views.callback(request, PROVIDER)
    return response


@contextmanager
def _asking_provider() -> Iterator[None]:
    if not settings.FREECELL_OIDC_ISSUER:
        raise Refusal("not_found", gettext_noop("This site has no single sign-on"))
    release_request_slot()
    try:
        yield
    except (RequestException, KeyError) as error:
        # A document that is not a provider's configuration lacks the keys of one.
        raise _unreachable(error) from None


def _unreachable(error: Exception) -> Refusal:
    logger.error("The provider at FREECELL_OIDC_ISSUER gave no usable answer: %r", error)
    return Refusal(
        "unavailable",
        gettext_noop(
            "The sign-in provider cannot be reached — try again, or tell the site’s admin"
        ),
    )


class SingleSignOnAdapter(DefaultSocialAccountAdapter):
    def populate_user(self, request: HttpRequest, login: SocialLogin, data: dict[str, Any]) -> Any:
        """The first step after the provider's answer. Of its claims, none is stored."""
        identity = login.account
        _require_allowed_domain(identity.extra_data.get("userinfo", {}))
        # A subject is unique only at its issuer, and the operator may change that.
        subject = f"{settings.FREECELL_OIDC_ISSUER} {identity.uid}"
        identity.uid, identity.extra_data = sha256(subject.encode()).hexdigest(), {}
        login.email_addresses = [one for one in login.email_addresses if one.verified]
        login.offered_name = _name_in(data)
        return login.user

    def authenticate_by_email(self, login: SocialLogin) -> tuple[Player, str] | None:
        """Only by an address that both the provider and this site have verified.

        An account that has another identity is someone's who had the address before.
        """
        for address in login.email_addresses:
            for player in EmailAddress.objects.get_users_for(address.email):
                if not SocialAccount.objects.filter(user=player).exists():
                    return player, address.email
        return None

    @transaction.atomic
    def save_user(self, request: HttpRequest, login: SocialLogin, form: Any = None) -> Player:
        login.user = player = create_account(client_ip(request), None, hash_password(None))
        name = login.offered_name
        numbered = (f"{name[: MAX_NAME_LENGTH - 3]} {n}" for n in range(2, _NAMESAKES))
        for candidate in [name, *numbered] if name else ():
            with suppress(Refusal):
                rename(player, candidate)
                break
        login.save(request)
        return player

    def get_connect_redirect_url(self, request: HttpRequest, identity: SocialAccount) -> str:
        return reverse("account")

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: str | None = None,
        exception: Exception | None = None,
        extra_context: Any = None,
    ) -> None:
        if isinstance(exception, RequestException):
            raise _unreachable(exception)
        if request.GET.get("error") == "access_denied":
            raise Refusal("not_allowed", gettext_noop("The sign-in provider did not sign you in"))
        if cause := exception or request.GET.get("error"):
            logger.error("Single sign-on failed: %s", str(cause)[:300])
            raise Refusal(
                "not_allowed",
                gettext_noop(
                    "The sign-in provider refused this — try again, or tell the site’s admin"
                ),
            )
        raise Refusal(
            "malformed", gettext_noop("That sign-in has been used or has expired — try again")
        )


def _require_allowed_domain(claims: dict[str, Any]) -> None:
    """A provider that lets people type in any address says whether it has verified it."""
    if not (domains := settings.FREECELL_OIDC_DOMAINS):
        return
    if str(claims.get("email")).rpartition("@")[2].lower() not in domains:
        raise Refusal(
            "not_allowed",
            gettext_noop("Single sign-on is only for addresses at %(domains)s"),
            domains=", ".join(domains),
        )
    if str(claims.get("email_verified", True)).lower() != "true":
        raise Refusal(
            "not_allowed", gettext_noop("Verify your address with the sign-in provider first")
        )


def _name_in(data: dict[str, Any]) -> str:
    """Names are public, so it is never a whole e-mail address."""
    full_name = " ".join(str(data.get(part) or "") for part in ("first_name", "last_name"))
    offered = data.get("name"), full_name.strip(), data.get("username"), data.get("email")
    return str(next(filter(None, offered), "")).partition("@")[0][:MAX_NAME_LENGTH]
