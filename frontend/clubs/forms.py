"""The forms of a club's pages. The rules that they check are in `games.clubs`."""

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.accounts.forms import name_field
from frontend.http.forms import Form, OptionField, RuleField
from games.clubs.organising import MemberAction
from games.clubs.titles import (
    MAX_DESCRIPTION_LENGTH,
    MAX_RULES_LENGTH,
    MAX_TITLE_LENGTH,
    clean_description,
    clean_rules,
    clean_title,
)
from games.clubs.webhooks import clean_webhook
from games.players.accounts import clean_password


class ClubForm(Form):
    name = RuleField(
        clean_title,
        label=_("Name"),
        max_length=MAX_TITLE_LENGTH,
        widget=forms.TextInput({"class": "field", "dir": "auto", "autocomplete": "off"}),
    )
    description = RuleField(
        clean_description,
        label=_("Description (optional)"),
        required=False,
        max_length=MAX_DESCRIPTION_LENGTH,
        widget=forms.Textarea({"class": "field", "rows": 3, "dir": "auto"}),
    )
    private = forms.BooleanField(
        label=_("Private: only people with the invitation link can see it and join"), required=False
    )
    needs_account = forms.BooleanField(label=_("New members need an account"), required=False)
    needs_approval = forms.BooleanField(
        label=_("New members need an organiser’s approval"), required=False
    )

    def clean_description(self) -> str:
        return self.cleaned_data["description"] or ""


class ClubDetailsForm(ClubForm):
    rules = RuleField(
        clean_rules,
        label=_("Rules (optional), in Markdown"),
        required=False,
        max_length=MAX_RULES_LENGTH,
        widget=forms.Textarea({"class": "field", "rows": 6, "dir": "auto"}),
    )


class WebhookForm(Form):
    webhook = RuleField(
        clean_webhook,
        label=_("Webhook address"),
        required=False,
        widget=forms.URLInput({"class": "field", "autocomplete": "off"}),
    )


class MemberForm(Form):
    player = RuleField(str)
    action = OptionField("action", MemberAction)


class SettingsChoiceForm(Form):
    """Says which form of the settings page was sent."""

    form = OptionField("form", ["details", "webhook", "test", "invitation"])


class RosterForm(Form):
    roster = RuleField(
        str,
        label=_("Names and e-mail addresses"),
        widget=forms.Textarea({"class": "field", "rows": 6, "dir": "auto", "spellcheck": "false"}),
    )


class RosterActionForm(Form):
    action = OptionField("action", ["invite", "mail", "download", "renew", "withdraw"])
    code = forms.CharField(required=False)


class AcceptForm(Form):
    name = name_field(_("Your name on this site"), "username", required=False)
    password = RuleField(
        lambda typed: typed and clean_password(typed),
        label=_("New password, of 8 characters or more"),
        required=False,
        widget=forms.PasswordInput({"class": "field", "autocomplete": "new-password"}),
    )
