"""The choices in the URL of a player's page."""

from datetime import date

from django import forms

from frontend.http.forms import OptionField
from frontend.pages.forms import PageForm, VariantField
from frontend.pages.months import month_or_current
from games.log import Status
from games.modes import MODES


class ProfileForm(PageForm):
    """`stats` and `stats_variant` choose the statistics. The other fields filter the games."""

    month = forms.CharField(required=False)
    stats = OptionField("stats", ["ranked", "practice"], "")
    stats_variant = VariantField()
    kind = OptionField("kind", MODES, "")
    variant = VariantField()
    status = OptionField("status", Status, "")

    def clean_month(self) -> date:
        return month_or_current(self.cleaned_data["month"])
