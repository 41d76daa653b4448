"""The forms of accounts, reports and appeals. The rules that they check live elsewhere."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib.auth.forms import PasswordResetForm
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from games.players import accounts
from games.players.mail import send_mail
from games.players.models import MAX_LABEL_LENGTH, Player
from games.players.names import MAX_NAME_LENGTH, clean_name
from games.players.tokens import clean_label
from games.refusal import Malformed, Refusal
from leaderboards.moderation.reasons import MAX_REASON_LENGTH, clean_reason


class Form(forms.Form):
    """Shows a `Refusal` as one of its errors, so that the page comes back with what was typed."""

    refusal: Refusal | None = None
    """It decides the status and headers of the response."""

    @contextmanager
    def catching_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.refusal = refusal
            self.add_error(None, f"{refusal.message}.")


class RuleField(forms.CharField):
    """Text that is cleaned by a function which raises `Malformed`, just as in the API.

    An optional field that was not sent at all is `None`.
    """

    def __init__(self, rule: Callable[[str], str], **options: Any) -> None:
        super().__init__(**options)
        self._rule = rule

    def clean(self, value: str | None) -> str | None:
        if value is None and not self.required:
            return None
        try:
            return self._rule(value or "")
        except Malformed as error:
            raise forms.ValidationError(f"{error.message}.") from None


def reason_field(label: object) -> RuleField:
    widget = forms.Textarea({"class": "field", "rows": 4, "dir": "auto"})
    return RuleField(clean_reason, label=label, max_length=MAX_REASON_LENGTH, widget=widget)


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

    def __init__(self, data: Any, player: Player | None, address: str) -> None:
        initial = {"name": player.username, "email": player.email} if player else {}
        # The page has several forms with the same fields, whose ids would clash.
        super().__init__(data, initial=initial, auto_id=False)
        self.player, self.address = player, address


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


class RevokeTokenForm(AccountForm):
    digest = forms.CharField(required=False)


class ConfirmedForm(AccountForm):
    """A change for which an account must give its current password."""

    current = RuleField(
        str,
        label=_("Current password"),
        widget=forms.PasswordInput({"class": "field", "autocomplete": "current-password"}),
    )

    def clean(self) -> None:
        assert self.player is not None
        with self.catching_refusals():
            accounts.confirm_password(self.player, self.cleaned_data["current"], self.address)


class PasswordForm(ConfirmedForm):
    password = _new_password_field()


class EmailForm(ConfirmedForm):
    email = _email_field()


class DeleteAccountForm(ConfirmedForm):
    sure = forms.BooleanField(
        label=_("I know that this cannot be undone"),
        error_messages={"required": _("Tick the box to say that you are sure.")},
    )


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
        """Django's own would only log a failure, where no admin sees it."""
        subject = render_to_string(subject_template_name, context).strip()
        send_mail(to_email, subject, render_to_string(email_template_name, context))


class ReportForm(Form):
    reason = reason_field(_("What is wrong?"))


class AppealForm(Form):
    ruling = forms.IntegerField(
        widget=forms.HiddenInput,
        error_messages=dict.fromkeys(["required", "invalid"], _("An appeal must name its ruling.")),
    )
    reason = reason_field(_("You can appeal once. Why is it wrong?"))
