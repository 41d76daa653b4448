"""The forms that start games, choose what a page lists, and report or appeal."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django import forms
from django.utils.text import get_text_list
from django.utils.translation import gettext_lazy as _

from frontend.http.forms import Form, RuleField
from frontend.views.months import month_or_current
from games.play.ranked_deals import find_difficulty, require_ranked
from games.races.models import DEFAULT_LIMIT_S
from games.refusal import excerpt
from games.rules import FREECELL, find_variant, parse_deal_number
from games.solo.choices import SoloChoice
from leaderboards.boards.specs import Period, Span, Streak
from leaderboards.moderation.reasons import MAX_REASON_LENGTH, clean_reason
from leaderboards.scoring.orders import Order

TIME_LIMITS_MIN = (3, 5, 10, 20, 30, 60)
DEFAULT_TIME_LIMIT_MIN = DEFAULT_LIMIT_S // 60


class OptionField(forms.Field):
    """One of a few values. Its error lists them. With no default, it is required."""

    def __init__(self, name: str, options: Iterable[object], default: object = None) -> None:
        super().__init__()
        self._name, self._default = name, default
        self._options = {str(option): option for option in options}

    def clean(self, value: str | None) -> object:
        if not value and self._default is not None:
            return self._default
        if value in self._options:
            return self._options[value]
        options = get_text_list(list(self._options))
        raise forms.ValidationError(
            _("“%(name)s” must be %(options)s, not %(value)s."),
            params={"name": self._name, "options": options, "value": excerpt(value or "")},
        )


class FlagField(forms.Field):
    """True if the field was sent at all, even empty."""

    def clean(self, value: str | None) -> bool:
        return value is not None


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


class NewRoomForm(StartForm):
    minutes = OptionField("minutes", TIME_LIMITS_MIN, DEFAULT_TIME_LIMIT_MIN)
    daily = FlagField()


class RoomActionForm(StartForm):
    action = OptionField("action", ["join", "wait", "leave", "start", "host", "rematch", "ghosts"])


class DealNumberForm(Form):
    """Raises `Malformed`. The error page then shows this form again."""

    number = RuleField(str)

    def clean_number(self) -> int:
        return parse_deal_number(self.cleaned_data["number"])


class PageForm(Form):
    page = forms.CharField(required=False)

    def clean_page(self) -> int:
        """Like Django's paginator, this treats anything but a number as the first page."""
        page = self.cleaned_data["page"]
        # Seven digits are past the end of any list, and keep the offset in the database's range.
        return max(1, int(page[:7])) if page.isascii() and page.isdigit() else 1


class ProfileForm(PageForm):
    month = forms.CharField(required=False)

    def clean_month(self) -> date:
        return month_or_current(self.cleaned_data["month"])


class LeaderboardForm(PageForm):
    find_me = FlagField()


class GameLeaderboardForm(LeaderboardForm):
    by = OptionField("by", Order, Order.TIME)


class SoloLeaderboardForm(GameLeaderboardForm):
    period = OptionField("period", Period, Period.ALL)


class StreakLeaderboardForm(LeaderboardForm):
    of = OptionField("of", Streak, Streak.DAILY)
    span = OptionField("span", Span, Span.CURRENT)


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
