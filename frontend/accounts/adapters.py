"""Where django-allauth, which checks who someone is, meets the site's own rules."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailConfirmationHMAC
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.stages import AuthenticateStage
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from frontend.accounts.way_back import forget_way_back, way_back
from frontend.auth import devices, sessions
from frontend.http.handler import client_ip
from frontend.http.local_urls import local_url
from games.infra.request_slots import release_request_slot
from games.players.mail import send_mail
from games.players.models import Player
from games.players.names import name_key
from games.players.rate_limits import RateLimited
from games.refusal import gettext_noop

# The library's notes, by their templates, in the site's words. The others are not shown.
_NOTES = {
    "email_confirmed": _("Your e-mail address is confirmed."),
    "email_confirmation_failed": _("Another account has confirmed that address already."),
    "password_changed": _("Your password is changed. Sign in with it."),
    "totp_activated": _("The second factor is on. Your other devices are signed out."),
    "totp_deactivated": _("The second factor is off."),
    "webauthn_removed": _("That passkey is removed."),
    "account_connected": _("You can use single sign-on for this account now."),
    "account_connected_other": _(
        "That identity belongs to another account here. To move it, sign in with it, delete that "
        "account, and connect it again."
    ),
}


class SecondFactorStage(AuthenticateStage):
    def handle(self) -> Any:
        """The library would also ask for a passkey, and shut out whoever is away from theirs."""
        return super().handle() if self.login.user.has_second_factor else (None, True)


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "too_many_login_attempts": _("Too many wrong tries — try again in five minutes."),
    }

    def get_login_stages(self) -> list[type]:
        return [SecondFactorStage]

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """Failures count for a name at one address, so that nobody can lock a player out."""
        guesser = f"{client_ip(request)} {name_key(credentials['username'])}"
        try:
            super().pre_authenticate(request, username=guesser)
        except ValidationError:
            message = gettext_noop("Too many failed sign-ins — try again in five minutes")
            raise RateLimited(message, 5 * 60) from None

    def pre_login(self, *args: Any, **options: Any) -> None:
        """`sign_in` refuses a closed account."""

    def login(self, request: HttpRequest, user: Player) -> None:
        sessions.sign_in(request, user)

    def logout(self, request: HttpRequest) -> None:
        sessions.sign_out(request)

    def post_login(self, *args: Any, **options: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(*args, **options)
        return forget_way_back(response)

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        return way_back(request, "home")

    get_signup_redirect_url = get_login_redirect_url

    def is_safe_url(self, url: str) -> bool:
        return bool(local_url(self.request, url))

    def is_reauthentication_required(self, **options: Any) -> bool:
        """Not of someone who has no way to prove it, as with single sign-on alone."""
        has_a_way = self.get_reauthentication_methods(self.request.user)
        return bool(has_a_way) and not sessions.has_recent_proof(self.request)

    def get_client_ip(self, request: HttpRequest) -> str:
        return client_ip(request)

    def add_message(
        self, request: HttpRequest, level: int, template: str = "", *args: Any, **options: Any
    ) -> None:
        if note := _NOTES.get(template.rpartition("/")[2].removesuffix(".txt")):
            messages.add_message(request, level, note)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        mail = self.render_mail(template_prefix, email, context)
        release_request_slot()
        send_mail(email, mail.subject, mail.body)

    # The links in mails are never built from the request, whose Host a stranger can choose.
    def send_confirmation_mail(
        self, request: HttpRequest, confirmation: EmailConfirmationHMAC, signup: bool
    ) -> None:
        link = settings.FREECELL_URL + reverse("confirm-email", args=[confirmation.key])
        address = confirmation.email_address
        self.send_mail("accounts/mail/confirm", address.email, {"user": address.user, "link": link})

    def send_password_reset_mail(self, user: Player, email: str, context: dict[str, Any]) -> None:
        self.send_mail("accounts/mail/password", email, context)

    def get_reset_password_from_key_url(self, key: str) -> str:
        path = reverse("account_reset_password_from_key", args=key.split("-", 1))
        return f"{settings.FREECELL_URL}{path}"


class MfaAdapter(DefaultMFAAdapter):
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": _("That code is wrong, or has been used. Try the next one."),
    }

    def get_totp_label(self, user: Player) -> str:
        return user.username

    def generate_authenticator_name(self, user: Player, kind: str) -> str:
        return devices.describe(devices.user_agent_of(self.request))
