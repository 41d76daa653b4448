"""The forms and fields that several features use."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.http.forms import FlagField, Form, RuleField
from games.competitions.admission import Admission, ids_of_names
from games.competitions.models import Admits
from games.players.names import MAX_NAME_LENGTH
from games.rules import FREECELL, Variant, find_variant
from leaderboards.moderation.reasons import MAX_REASON_LENGTH, clean_reason


class VariantField(forms.Field):
    """Any variant. Raises `Malformed`, which lists them."""

    def __init__(self, default: Variant | None = None) -> None:
        super().__init__()
        self._default = default

    def clean(self, value: str | None) -> Variant | None:
        return find_variant(value) if value else self._default


class StartForm(Form):
    """Sent by every button that can start a game. A script adds the player's auto-play setting."""

    autoplay = forms.NullBooleanField()

    def clean_autoplay(self) -> bool:
        return self.cleaned_data["autoplay"] is not False


class VariantForm(Form):
    variant = VariantField(FREECELL)


class PageForm(Form):
    page = forms.CharField(required=False)

    def clean_page(self) -> int:
        """Like Django's paginator, this treats anything but a number as the first page."""
        page = self.cleaned_data["page"]
        # Seven digits are past the end of any list, and keep the offset in the database's range.
        return max(1, int(page[:7])) if page.isascii() and page.isdigit() else 1


class LeaderboardPageForm(PageForm):
    find_me = FlagField()


def reason_field(label: Any) -> RuleField:
    widget = forms.Textarea({"class": "field", "rows": 4, "dir": "auto"})
    return RuleField(clean_reason, label=label, max_length=MAX_REASON_LENGTH, widget=widget)


class AdmissionForm(Form):
    """The fields of `parts/admission.html`."""

    admits = forms.ChoiceField(
        label=_("Open to"), choices=Admits, required=False, widget=forms.Select({"class": "field"})
    )
    named = forms.CharField(
        label=_("Their names on this site, one on each line"),
        required=False,
        widget=forms.Textarea({"class": "field", "rows": 4, "dir": "auto"}),
    )

    def admission(self) -> Admission:
        """Raises `Malformed`. The names are out of sight unless they are asked for."""
        admits = Admits(self.cleaned_data["admits"] or Admits.ANYONE)
        names = self.cleaned_data["named"] if admits is Admits.NAMED else ""
        return Admission(admits, ids_of_names(names))


class JoinForm(Form):
    invite = forms.CharField(required=False, widget=forms.HiddenInput)
    name = RuleField(
        str.strip,
        label=_("Your name (optional)"),
        required=False,
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput({"class": "field", "dir": "auto", "autocomplete": "nickname"}),
    )


class LocalTimeField(forms.DateTimeField):
    """A time in the zone that its form's `time_zone` names."""

    widget = forms.DateTimeInput(
        {"class": "field", "type": "datetime-local"}, format="%Y-%m-%dT%H:%M"
    )
    default_error_messages = {"invalid": _("Choose both a date and a time.")}
