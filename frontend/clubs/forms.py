"""The forms of a club's pages. The rules that they check are in `games.clubs`."""

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.http.forms import Form, OptionField, RuleField
from games.clubs.organising import MemberAction
from games.clubs.titles import (
    MAX_DESCRIPTION_LENGTH,
    MAX_TITLE_LENGTH,
    clean_description,
    clean_title,
)
from games.clubs.webhooks import clean_webhook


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

    def clean_description(self) -> str:
        return self.cleaned_data["description"] or ""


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
