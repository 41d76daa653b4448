"""The forms for signing in, which the site and the admin share, and for a forgotten password."""

from typing import Any

from django import forms
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.forms import AuthenticationForm, PasswordResetForm
from django.core.exceptions import ValidationError
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from frontend.auth.sessions import guests_of_browser, signed_in_player
from frontend.http.forms import Form
from frontend.http.handler import client_ip
from games.daily.attempts import has_seen_todays_deal
from games.players.mail import send_mail
from games.players.models import Player
from games.players.names import name_key
from games.players.rate_limits import FAILED_SIGN_INS, FAILED_SIGN_INS_PER_IP


class SignInForm(Form, AuthenticationForm):
    spend_attempt = forms.BooleanField(required=False)
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("That name and password do not match."),
    }

    @property
    def guest(self) -> Player | None:
        """The guest that this browser would lose by signing in."""
        player = signed_in_player(self.request) if self.request else None
        return player if player and not player.is_account else None

    @property
    def guest_has_seen_the_daily(self) -> bool:
        return self.request is not None and has_seen_todays_deal(*guests_of_browser(self.request))

    def clean(self) -> dict[str, Any]:
        assert self.request is not None
        with self.catching_refusals():
            self._authenticate(client_ip(self.request))
        return self.cleaned_data

    def _authenticate(self, ip: str) -> None:
        name = name_key(self.cleaned_data.get("username", ""))
        FAILED_SIGN_INS.check(ip, name)
        FAILED_SIGN_INS_PER_IP.check(ip)
        try:
            super().clean()
        except ValidationError:
            FAILED_SIGN_INS.count(ip, name)
            FAILED_SIGN_INS_PER_IP.count(ip)
            raise


class AdminSignInForm(SignInForm, AdminAuthenticationForm):
    error_messages = AdminAuthenticationForm.error_messages


class ForgottenPasswordForm(Form, PasswordResetForm):
    def send_mail(
        self,
        subject_template_name: str,
        email_template_name: str,
        context: dict[str, Any],
        from_email: str | None,
        to_email: str,
        html_email_template_name: str | None = None,
    ) -> None:
        """Django's version would only log a failure, where no admin sees it."""
        subject = render_to_string(subject_template_name, context).strip()
        send_mail(to_email, subject, render_to_string(email_template_name, context))
