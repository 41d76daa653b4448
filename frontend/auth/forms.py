"""The sign-in form, which the site and the admin share."""

from typing import Any

from django import forms
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from frontend.auth.sessions import address_of, guests_of_browser, signed_in_player
from frontend.views.forms import Form
from games.daily.attempts import has_seen_todays_deal, spend_attempt_on_sign_in
from games.players.models import Player
from games.players.names import name_key
from games.players.rate_limits import FAILED_SIGN_INS, FAILED_SIGN_INS_PER_IP
from games.races import rooms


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
            self._authenticate(address_of(self.request))
            if self.user_cache and not spend_attempt_on_sign_in(
                self.user_cache,
                guests_of_browser(self.request),
                agreed=self.cleaned_data["spend_attempt"],
            ):
                raise ValidationError(
                    _(
                        "Signing in would spend this account’s attempt at today’s daily. "
                        "Tick the box to go ahead, or sign in tomorrow."
                    )
                )
            earlier = signed_in_player(self.request)
            if self.user_cache and earlier and earlier != self.user_cache:
                rooms.leave_all_rooms(earlier)
        return self.cleaned_data

    def _authenticate(self, address: str) -> None:
        name = name_key(self.cleaned_data.get("username", ""))
        FAILED_SIGN_INS.check(address, name)
        FAILED_SIGN_INS_PER_IP.check(address)
        try:
            super().clean()
        except ValidationError:
            FAILED_SIGN_INS.count(address, name)
            FAILED_SIGN_INS_PER_IP.count(address)
            raise


class AdminSignInForm(SignInForm, AdminAuthenticationForm):
    error_messages = AdminAuthenticationForm.error_messages
