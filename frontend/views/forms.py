"""The forms that start games, choose what a page lists, and report or appeal."""

from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.http.forms import FlagField, Form, OptionField, RuleField
from frontend.views.months import month_or_current
from games.log import Status
from games.modes import MODES
from games.play.ranked_deals import find_difficulty, require_ranked
from games.rules import FREECELL, Variant, find_variant, parse_deal_number
from games.solo.choices import SoloChoice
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


class SoloForm(StartForm):
    """Raises `Malformed`. The solo page's URL takes the same choices."""

    variant = forms.CharField(required=False)
    difficulty = forms.CharField(required=False)
    strict = forms.BooleanField(required=False)
    # The open game that the page warned would be resigned.
    resigns = forms.CharField(required=False)

    def choice(self) -> SoloChoice:
        fields = self.cleaned_or_refused()
        require_ranked(variant := find_variant(fields["variant"] or FREECELL.key))
        difficulty = find_difficulty(fields["difficulty"]) if fields["difficulty"] else None
        return SoloChoice(variant, difficulty, fields["strict"])


class PositionForm(StartForm):
    board = RuleField(str, required=False)
    # Empty if the text is to say.
    variant = RuleField(str, required=False)


class RoomActionForm(StartForm):
    action = OptionField(
        "action",
        [
            "join",
            "wait",
            "leave",
            "start",
            "host",
            "remove",
            "rematch",
            "again",
            "ghosts",
            "computer",
        ],
    )
    # Whom to remove.
    player = forms.CharField(required=False)


class VariantForm(Form):
    variant = VariantField(FREECELL)


class DealsForm(VariantForm):
    """`near` is a deal on the part of the map that is shown."""

    random = FlagField()
    near = forms.CharField(required=False)

    def clean_near(self) -> int | None:
        return parse_deal_number(near) if (near := self.cleaned_data["near"]) else None


class PageForm(Form):
    page = forms.CharField(required=False)

    def clean_page(self) -> int:
        """Like Django's paginator, this treats anything but a number as the first page."""
        page = self.cleaned_data["page"]
        # Seven digits are past the end of any list, and keep the offset in the database's range.
        return max(1, int(page[:7])) if page.isascii() and page.isdigit() else 1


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


class LeaderboardPageForm(PageForm):
    find_me = FlagField()


def reason_field(label: Any) -> RuleField:
    widget = forms.Textarea({"class": "field", "rows": 4, "dir": "auto"})
    return RuleField(clean_reason, label=label, max_length=MAX_REASON_LENGTH, widget=widget)


class ReportForm(Form):
    reason = reason_field(_("What is wrong?"))


class AppealForm(Form):
    ruling = forms.IntegerField(
        widget=forms.HiddenInput,
        error_messages=dict.fromkeys(["required", "invalid"], _("An appeal must name its ruling.")),
    )
    reason = reason_field(_("You can appeal once. Why is it wrong?"))
