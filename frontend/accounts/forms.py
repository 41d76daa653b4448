"""The forms of the account page. The rules that they check are in `games.players`."""

from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.http.forms import Form, RuleField
from games.players import accounts
from games.players.models import MAX_LABEL_LENGTH, Player
from games.players.names import MAX_NAME_LENGTH, clean_name
from games.players.tokens import clean_label
from games.refusal import Refusal, gettext_noop


def name_field(label: object, autocomplete: str, **options: Any) -> RuleField:
    attributes = {"class": "field", "dir": "auto", "autocomplete": autocomplete, "required": True}
    widget = forms.TextInput(attributes)
    return RuleField(clean_name, label=label, max_length=MAX_NAME_LENGTH, widget=widget, **options)


def new_password_field() -> RuleField:
    return RuleField(
        accounts.clean_password,
        label=_("New password, of 8 characters or more"),
        min_length=8,
        widget=forms.PasswordInput({"class": "field", "autocomplete": "new-password"}),
    )


def _email_field() -> RuleField:
    return RuleField(
        accounts.clean_email,
        label=_("E-mail (optional), for a forgotten password and news that you ask for"),
        required=False,
        widget=forms.EmailInput({"class": "field", "autocomplete": "email"}),
    )


class AccountForm(Form):
    """A form of the account page. By itself it is a button with no fields."""

    def __init__(self, data: Any, player: Player | None, initial: dict[str, str]) -> None:
        # The page has several forms with the same fields, whose ids would clash.
        super().__init__(data, initial=initial, auto_id=False)
        self.player = player


class SignUpForm(AccountForm):
    """For a visitor or a guest. A guest who sends no name keeps theirs."""

    name = name_field(_("Your name"), "username", required=False)
    password = new_password_field()
    email = _email_field()


class NameForm(AccountForm):
    name = name_field(_("Your name"), "off")


class TokenForm(AccountForm):
    label = RuleField(
        clean_label,
        label=_("What it is for"),
        max_length=MAX_LABEL_LENGTH,
        widget=forms.TextInput({"class": "field", "autocomplete": "off"}),
    )
    read_only = forms.BooleanField(
        label=_("Read-only: it sees what you see, but cannot play or change anything"),
        required=False,
    )


class RevokeTokenForm(AccountForm):
    digest = forms.CharField(required=False)


class DeviceForm(AccountForm):
    """With no device, it means all but this one."""

    device = forms.IntegerField(required=False, min_value=0, max_value=2**63 - 1)


class ConfirmedForm(AccountForm):
    """A change that needs the player's password, or else a recent proof of who they are."""

    current = RuleField(
        str,
        label=_("Current password"),
        widget=forms.PasswordInput({"class": "field", "autocomplete": "current-password"}),
    )

    def clean(self) -> None:
        assert self.player is not None
        with self.catching_refusals():
            if not self.player.has_usable_password():
                if get_adapter().is_reauthentication_required():
                    raise Refusal("not_allowed", gettext_noop("First confirm that it is you"))
            elif not get_adapter().reauthenticate(self.player, self.cleaned_data["current"]):
                raise Refusal("wrong_password", gettext_noop("That is not your current password"))


class PasswordForm(ConfirmedForm):
    password = new_password_field()


class EmailForm(ConfirmedForm):
    email = _email_field()


class DeleteAccountForm(ConfirmedForm):
    sure = forms.BooleanField(
        label=_("I know that this cannot be undone"),
        error_messages={"required": _("Tick the box to say that you are sure.")},
    )
