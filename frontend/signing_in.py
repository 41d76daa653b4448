"""What holds for both doors: the site's and the admin's."""

from typing import Any

from django import forms
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import ValidationError

from frontend.visitors import address_of, guests_of_browser, signed_in_player
from games.daily.attempts import give_up_attempt, has_seen_todays_deal
from games.daily.days import todays_daily
from games.players.models import Player
from games.players.names import name_key
from games.players.throttles import FAILED_SIGN_INS, FAILURES_OF_ADDRESS


class SignInForm(AuthenticationForm):
    spend_attempt = forms.BooleanField(required=False)
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match.",
    }

    @property
    def guest(self) -> Player | None:
        """The one whom this browser would leave behind."""
        player = signed_in_player(self.request) if self.request else None
        return player if player and not player.is_account else None

    @property
    def guest_has_seen_the_daily(self) -> bool:
        return self.request is not None and has_seen_todays_deal(*guests_of_browser(self.request))

    def clean(self) -> dict[str, Any]:
        assert self.request is not None
        who = address_of(self.request), name_key(self.cleaned_data.get("username", ""))
        FAILED_SIGN_INS.check(*who)
        FAILURES_OF_ADDRESS.check(who[0])
        try:
            cleaned = super().clean()
        except ValidationError:
            FAILED_SIGN_INS.count(*who)
            FAILURES_OF_ADDRESS.count(who[0])
            raise
        account = self.user_cache
        if account and self.guest_has_seen_the_daily and not has_seen_todays_deal(account):
            if not cleaned["spend_attempt"]:
                raise ValidationError(
                    "Signing in would spend this account’s attempt at today’s daily. "
                    "Tick the box to go ahead, or sign in tomorrow."
                )
            give_up_attempt(account, todays_daily())
        return cleaned


class AdminSignInForm(SignInForm, AdminAuthenticationForm):
    error_messages = AdminAuthenticationForm.error_messages
