"""The forms that pick a deal, or paste a position."""

from django import forms

from frontend.http.forms import FlagField, RuleField
from frontend.pages.forms import StartForm, VariantForm
from games.rules import parse_deal_number


class PositionForm(StartForm):
    board = RuleField(str, required=False)
    # Empty if the text is to say.
    variant = RuleField(str, required=False)


class DealsForm(VariantForm):
    """`near` is a deal on the part of the map that is shown."""

    random = FlagField()
    near = forms.CharField(required=False)

    def clean_near(self) -> int | None:
        return parse_deal_number(near) if (near := self.cleaned_data["near"]) else None
