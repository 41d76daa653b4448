"""The forms of the account page. The rules that they check are in `games.players`."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.http.forms import Form, RuleField
from games.players import accounts
from games.players.models import MAX_LABEL_LENGTH, Player
from games.players.names import MAX_NAME_LENGTH, clean_name
from games.players.tokens import clean_label


def _name_field(label: object, autocomplete: str, **options: Any) -> RuleField:
    attributes = {"class": "field", "dir": "auto", "autocomplete": autocomplete, "required": True}
    widget = forms.TextInput(attributes)
    return RuleField(clean_name, label=label, max_length=MAX_NAME_LENGTH, widget=widget, **options)


def _new_password_field() -> RuleField:
    return RuleField(
        accounts.clean_password,
        label=_("New password, of 8 characters or more"),
        min_length=8,
        widget=forms.PasswordInput({"class": "field", "autocomplete": "new-password"}),
    )


def _email_field() -> RuleField:
    return RuleField(
        accounts.clean_email,
        label=_("E-mail, only for a forgotten password (optional)"),
        required=False,
        widget=forms.EmailInput({"class": "field", "autocomplete": "email"}),
    )


class AccountForm(Form):
    """A form of the account page. By itself it is a button with no fields."""

    def __init__(self, data: Any, player: Player | None, ip: str) -> None:
        initial = {"name": player.username, "email": player.email} if player else {}
        # The page has several forms with the same fields, whose ids would clash.
        super().__init__(data, initial=initial, auto_id=False)
        self.player, self.ip = player, ip


class SignUpForm(AccountForm):
    """For a visitor or a guest. A guest who sends no name or e-mail keeps what they have."""

    name = _name_field(_("Your name"), "username", required=False)
    password = _new_password_field()
    email = _email_field()


class NameForm(AccountForm):
    name = _name_field(_("Your name"), "off")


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


class ConfirmedForm(AccountForm):
    """A change for which a player who has a password must give it."""

    current = RuleField(
        str,
        label=_("Current password"),
        widget=forms.PasswordInput({"class": "field", "autocomplete": "current-password"}),
    )

    def clean(self) -> None:
        assert self.player is not None
        with self.catching_refusals():
            accounts.confirm_password(self.player, self.cleaned_data["current"], self.ip)


class PasswordForm(ConfirmedForm):
    password = _new_password_field()


class EmailForm(ConfirmedForm):
    email = _email_field()


class DeleteAccountForm(ConfirmedForm):
    sure = forms.BooleanField(
        label=_("I know that this cannot be undone"),
        error_messages={"required": _("Tick the box to say that you are sure.")},
    )
