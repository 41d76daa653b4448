"""The forms of a league's pages. The rules that they check are in `games.leagues`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frontend.http.forms import Form, OptionField, RuleField
from frontend.pages.forms import LocalTimeField, PageForm
from frontend.templatetags.formatting import minutes_and_seconds
from frontend.tournaments.forms import LocalTimesForm, TournamentForm, default_draft
from games.clubs.models import Club
from games.clubs.titles import MAX_TITLE_LENGTH, clean_title
from games.leagues.models import League
from games.leagues.organising import MAX_DIVISIONS, LeagueDraft
from games.tournaments.drafts import any_deals
from games.tournaments.models import Format
from leaderboards.leagues.divisions import DEFAULT_MOVED
from leaderboards.leagues.members import Member

_FIELD = {"class": "field"}
_DEFAULT_DEALS = 3
_MINUTES_AND_SECONDS = re.compile(r"([0-9]{1,2}):([0-5][0-9])")


def _number(label: Any, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, widget=forms.NumberInput(_FIELD), **options)


def _name() -> RuleField:
    widget = forms.TextInput(_FIELD | {"dir": "auto", "autocomplete": "off"})
    return RuleField(clean_title, label=_("Name"), max_length=MAX_TITLE_LENGTH, widget=widget)


class LeagueForm(TournamentForm):
    """It starts as "ten weeks, best eight count"."""

    format = closes_at = minutes = repeat = None  # type: ignore[assignment]
    deals = _number(_("Deals in each round"))
    rounds = _number(_("Rounds"), initial=10)
    counted = _number(_("Best rounds that count"), initial=8, required=False)
    days = forms.TypedChoiceField(
        label=_("Each round lasts"),
        coerce=int,
        choices=[(1, _("A day")), (7, _("A week")), (14, _("Two weeks")), (28, _("Four weeks"))],
        initial=7,
        widget=forms.Select(_FIELD),
    )
    divisions = forms.TypedChoiceField(
        label=_("Divisions"),
        coerce=int,
        choices=[(1, _("One table for all")), *((one, one) for one in range(2, MAX_DIVISIONS + 1))],
        widget=forms.Select(_FIELD),
    )
    handicaps = forms.BooleanField(
        label=_("Handicaps: a second table that anyone can win"), required=False
    )

    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data, replace(default_draft(club), plan=any_deals(_DEFAULT_DEALS)), None)

    def league_draft(self) -> LeagueDraft:
        """Raises `Malformed`."""
        fields = self.cleaned_data
        fields |= {"format": Format.SET, "closes_at": timezone.now(), "repeat": ""}
        return LeagueDraft(
            each_round=self.draft(),
            rounds=fields["rounds"],
            counted=fields["counted"],
            round_length=timedelta(days=fields["days"]),
            divisions=fields["divisions"],
            handicaps=fields["handicaps"],
        )


class EditForm(Form):
    name = _name()
    counted = _number(_("Best rounds that count"), required=False)


class ManageForm(Form):
    action = OptionField("action", ["edit", "cancel"])


class RoundActionForm(Form):
    action = OptionField("action", ["move", "cancel", "remind"])


class MoveForm(LocalTimesForm):
    opens_at = LocalTimeField(label=_("Opens"))
    closes_at = LocalTimeField(
        label=_("Closes (if left empty, after the usual time)"), required=False
    )


class NextSeasonForm(LocalTimesForm):
    name = _name()
    opens_at = LocalTimeField(label=TournamentForm.base_fields["opens_at"].label, required=False)
    moved = _number(_("Players who move up and down"), initial=DEFAULT_MOVED, required=False)


class TableForm(PageForm):
    division = forms.IntegerField(
        required=False, error_messages={"invalid": _("The division must be a number.")}
    )
    net = forms.BooleanField(required=False)


class HandicapField(forms.CharField):
    """A time such as 4:30, in ms. A bare number could mean minutes or seconds."""

    def __init__(self, member: Member) -> None:
        self._name = member.player.display_name
        typical = member.typical_time_ms and minutes_and_seconds(member.typical_time_ms // 1000)
        label = gettext("Handicap of %(name)s") % {"name": self._name}
        super().__init__(
            required=False,
            initial=member.override_ms and minutes_and_seconds(member.override_ms // 1000),
            widget=forms.TextInput(_FIELD | {"aria-label": label, "placeholder": typical or ""}),
        )

    def clean(self, value: str | None) -> int | None:
        if not (typed := (value or "").strip()):
            return None
        if (found := _MINUTES_AND_SECONDS.fullmatch(typed)) is None:
            raise forms.ValidationError(
                _("Write the handicap of %(name)s as minutes and seconds, such as 4:30."),
                params={"name": self._name},
            )
        return 1000 * (60 * int(found[1]) + int(found[2]))


class MembersForm(Form):
    """One page of members. Only what was sent is saved, since the list may have changed."""

    def __init__(self, data: Any, league: League, members: Sequence[Member]) -> None:
        super().__init__(data)
        self._members = members
        for member in members:
            player = member.player
            if league.divisions > 1:
                label = gettext("Division of %(name)s") % {"name": player.display_name}
                self.fields[f"division-{player.id}"] = forms.TypedChoiceField(
                    coerce=int,
                    choices=[(number, number) for number in range(1, league.divisions + 1)],
                    initial=member.division,
                    required=False,
                    widget=forms.Select(_FIELD | {"aria-label": label}),
                )
            if league.handicaps and league.next_round:
                self.fields[f"handicap-{player.id}"] = HandicapField(member)

    def rows(self) -> list[tuple[Member, Any, Any]]:
        """Each member with their two fields, if the league has them."""
        bound = {field.name: field for field in self}
        return [
            (one, bound.get(f"division-{one.player.id}"), bound.get(f"handicap-{one.player.id}"))
            for one in self._members
        ]

    def changes(self, what: str) -> dict[str, Any]:
        """`what` is "division" or "handicap". The values are by player id."""
        return {
            name.removeprefix(f"{what}-"): self.cleaned_data[name]
            for name in self.changed_data
            if name.startswith(what) and name in self.data
        }
