"""The forms that make a room and start a race against the computer."""

from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from frontend.http.forms import FlagField, OptionField, RuleField
from frontend.pages.forms import AdmissionForm, LocalTimeField, StartForm, VariantForm
from frontend.templatetags.formatting import difficulty_label
from games.clubs.membership import find_club
from games.clubs.titles import MAX_TITLE_LENGTH, clean_title
from games.play.ranked_deals import find_difficulty, ranked_variants
from games.players.models import Player
from games.races.models import DEFAULT_LIMIT_S
from games.races.options import RoomOptions
from games.refusal import excerpt
from games.rules import FREECELL, find_variant
from games.solver import Difficulty
from games.tournaments.drafts import time_zones

TIME_LIMITS_MIN = (3, 5, 10, 20, 30, 60)
DEFAULT_TIME_LIMIT_MIN = DEFAULT_LIMIT_S // 60
_FIELD = {"class": "field"}


def _variant_choices() -> list[tuple[str, str]]:
    return [(variant.key, variant.name) for variant in ranked_variants()]


def _difficulty_choices() -> list[tuple[str, Any]]:
    levels = [(level.value, capfirst(difficulty_label(level))) for level in Difficulty]
    return [("", pgettext_lazy("difficulty", "Any")), *levels]


class ComputerRaceForm(StartForm, VariantForm):
    pass


class NewRoomForm(StartForm, AdmissionForm):
    minutes = OptionField("minutes", TIME_LIMITS_MIN, DEFAULT_TIME_LIMIT_MIN)
    daily = FlagField()
    variant = forms.ChoiceField(
        label=_("Game"), required=False, choices=_variant_choices, widget=forms.Select(_FIELD)
    )
    difficulty = forms.ChoiceField(
        label=_("Difficulty"),
        required=False,
        choices=_difficulty_choices,
        widget=forms.Select(_FIELD),
    )
    name = RuleField(
        lambda typed: clean_title(typed) if typed.strip() else "",
        label=_("Name"),
        required=False,
        max_length=MAX_TITLE_LENGTH,
        widget=forms.TextInput(_FIELD | {"dir": "auto", "autocomplete": "off"}),
    )
    starts_at = LocalTimeField(label=_("Start by itself at"), required=False)
    # The page's script fills in the browser's zone. Without one, it is the site's.
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)
    club = forms.CharField(required=False)
    listed = forms.BooleanField(label=_("Show it in the list of open rooms"), required=False)
    allows_bots = forms.BooleanField(label=_("Bots can join"), required=False)
    only_hosts = forms.BooleanField(label=_("I host, and do not play"), required=False)

    def __init__(self, data: Any = None, **options: Any) -> None:
        # The page has two of these forms, so their fields get no ids.
        super().__init__(data, auto_id=False, **options)

    def full_clean(self) -> None:
        zone = self.data.get("time_zone")
        with timezone.override(ZoneInfo(zone) if zone in time_zones() else None):
            super().full_clean()

    def clean_time_zone(self) -> str:
        zone: str = self.cleaned_data["time_zone"]
        if zone and self.cleaned_data.get("starts_at") and zone not in time_zones():
            raise forms.ValidationError(
                _("This site does not know your time zone, %(zone)s."),
                params={"zone": excerpt(zone)},
            )
        return zone

    def options(self, host: Player | None) -> RoomOptions:
        """Raises `Refusal`."""
        fields = self.cleaned_data
        options = RoomOptions(
            daily=fields["daily"],
            limit_s=60 * fields["minutes"],
            variant=find_variant(fields["variant"] or FREECELL.key),
            difficulty=find_difficulty(fields["difficulty"]) if fields["difficulty"] else None,
            name=fields["name"] or "",
            starts_at=fields["starts_at"],
            listed=fields["listed"],
            club=find_club(fields["club"], host) if fields["club"] else None,
            allows_bots=fields["allows_bots"],
            admission=self.admission(),
            host_plays=not fields["only_hosts"],
        )
        options.check()
        return options


class RoomActionForm(StartForm):
    action = OptionField(
        "action",
        [
            "join",
            "wait",
            "leave",
            "start",
            "host",
            "watch",
            "play",
            "remove",
            "rematch",
            "again",
            "ghosts",
            "computer",
        ],
    )
    # Whom to remove.
    player = forms.CharField(required=False)
