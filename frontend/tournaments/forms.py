"""The forms of a tournament's pages. The rules that they check are in `games.tournaments`."""

from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from frontend.http.forms import Form, OptionField, RuleField
from frontend.pages.forms import AdmissionForm, LocalTimeField
from frontend.templatetags.formatting import difficulty_label
from games.clubs.membership import clubs_of
from games.clubs.models import Club
from games.clubs.titles import MAX_TITLE_LENGTH, clean_title
from games.competitions.admission import names_of
from games.play.ranked_deals import ranked_variants
from games.refusal import Malformed, gettext_noop
from games.solver import Difficulty
from games.tournaments import drafts
from games.tournaments.drafts import Draft
from games.tournaments.models import Format, PlannedDeal, RankBy, Repeat

_RISING = "rising"
_MINUTE = timedelta(minutes=1)
_FIELD = {"class": "field"}


class LocalTimesForm(Form):
    """A script on the page switches it to the browser's time zone."""

    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(name, name.replace("_", " ")) for name in sorted(drafts.time_zones())],
        widget=forms.Select(_FIELD | {"translate": "no"}),
    )

    def __init__(self, data: Any, initial: dict[str, Any]) -> None:
        initial = {"time_zone": settings.TIME_ZONE} | initial
        instants = {name: at for name, at in initial.items() if isinstance(at, datetime)}
        zone = ZoneInfo(initial["time_zone"])
        local = {name: timezone.make_naive(at, zone) for name, at in instants.items()}
        super().__init__(data, initial=initial | local)
        for name in instants.keys() & self.fields.keys():
            self.fields[name].widget.attrs["data-instant"] = instants[name].isoformat()

    def full_clean(self) -> None:
        zone = self.data.get("time_zone")
        with timezone.override(zone if zone in drafts.time_zones() else UTC):
            super().full_clean()


class TournamentForm(LocalTimesForm, AdmissionForm):
    """A set asks when it closes, and an arena how long it lasts."""

    name = RuleField(
        clean_title,
        label=_("Name"),
        max_length=MAX_TITLE_LENGTH,
        widget=forms.TextInput(_FIELD | {"dir": "auto", "autocomplete": "off"}),
    )
    format = forms.ChoiceField(choices=Format, widget=forms.RadioSelect)
    deals = forms.IntegerField(label=_("Deals"), required=False, widget=forms.NumberInput(_FIELD))
    opens_at = LocalTimeField(label=_("Opens (at once, if left empty)"), required=False)
    closes_at = LocalTimeField(label=_("Closes"), required=False)
    minutes = forms.IntegerField(
        label=_("Length in minutes"), required=False, widget=forms.NumberInput(_FIELD)
    )
    club = forms.ModelChoiceField(
        clubs_of(None),
        label=_("Club"),
        empty_label=_("No club"),
        required=False,
        widget=forms.Select(_FIELD),
    )
    by = forms.ChoiceField(
        label=_("Ranked by"), choices=RankBy, required=False, widget=forms.Select(_FIELD)
    )
    variants = forms.MultipleChoiceField(
        label=_("Variants, which a set takes in turn"),
        choices=lambda: [(variant.key, variant.name) for variant in ranked_variants()],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one variant.")},
    )
    difficulty = forms.ChoiceField(
        label=_("Difficulty"),
        choices=lambda: [
            ("", _("Any")),
            *((level.value, capfirst(difficulty_label(level))) for level in Difficulty),
            (_RISING, _("Rising from easy to very hard")),
        ],
        required=False,
        widget=forms.Select(_FIELD),
    )
    time_limit = forms.IntegerField(
        label=_("Minutes per game (leave empty for no limit)"),
        required=False,
        widget=forms.NumberInput(_FIELD),
    )
    repeat = forms.ChoiceField(
        label=_("Repeat"),
        choices=[("", _("Never")), *Repeat.choices],
        required=False,
        widget=forms.Select(_FIELD),
    )
    strict = forms.BooleanField(label=_("Strict: no undo or restart"), required=False)
    blind = forms.BooleanField(
        label=_("Blind: nobody sees the others’ results until the close"), required=False
    )
    allows_bots = forms.BooleanField(label=_("Bots can enter"), required=False)

    def __init__(self, data: Any, draft: Draft, clubs: QuerySet[Club] | None) -> None:
        """It starts with the values of `draft`. With no `clubs` to offer, the club stays."""
        super().__init__(data, _initial_values(draft))
        self._draft = draft
        if clubs is None:
            del self.fields["club"]
        else:
            self.fields["club"].queryset = clubs  # type: ignore[attr-defined]

    def draft(self) -> Draft:
        """Raises `Malformed`. An untouched plan or limit stays, even if only the API allows it."""
        fields, old = self.cleaned_data, self._draft
        is_arena, limit = fields["format"] == Format.ARENA, fields["time_limit"]
        same_plan = not self._changed("format", "deals", "variants", "difficulty")
        limit_s = None if limit is None else 60 * limit
        return Draft(
            name=fields["name"],
            format=Format(fields["format"]),
            opens_at=fields["opens_at"],
            closes_at=self._arena_close() if is_arena else self._set_close(),
            plan=old.plan if same_plan else self._plan(is_arena=is_arena),
            by=RankBy(fields["by"]) if fields["by"] and not is_arena else None,
            strict=fields["strict"],
            blind=fields["blind"],
            time_limit_s=limit_s if self._changed("time_limit") else old.time_limit_s,
            allows_bots=fields["allows_bots"],
            admission=self.admission(),
            club=fields.get("club", old.club),
            repeat=Repeat(fields["repeat"]) if fields["repeat"] else None,
            time_zone=fields["time_zone"],
        )

    def _changed(self, *names: str) -> bool:
        return bool(set(names) & set(self.changed_data))

    def _set_close(self) -> datetime:
        closes_at: datetime | None = self.cleaned_data["closes_at"]
        if closes_at is None:
            raise Malformed(gettext_noop("Choose when the set closes"))
        return closes_at

    def _arena_close(self) -> datetime:
        minutes: int | None = self.cleaned_data["minutes"]
        if minutes is None or not 1 <= minutes <= drafts.MAX_ARENA_WINDOW / _MINUTE:
            raise Malformed(gettext_noop("An arena lasts from 1 to 180 minutes"))
        opens_at: datetime = self.cleaned_data["opens_at"] or timezone.now()
        drafts.check_opening(opens_at)
        return opens_at.astimezone(UTC) + minutes * _MINUTE

    def _plan(self, *, is_arena: bool) -> list[PlannedDeal]:
        variants, difficulty = self.cleaned_data["variants"], self.cleaned_data["difficulty"]
        if is_arena and (len(variants) > 1 or difficulty == _RISING):
            raise Malformed(gettext_noop("An arena has one variant and one difficulty"))
        count = 1 if is_arena else self.cleaned_data["deals"] or 0
        drafts.check_deal_count(count)
        if len(variants) > count:
            raise Malformed(gettext_noop("There are more variants than deals"))
        return [
            PlannedDeal(variant=variants[index % len(variants)], difficulty=level)
            for index, level in enumerate(_levels(difficulty, count))
        ]


class ExtendForm(LocalTimesForm):
    closes_at = LocalTimeField(label=_("New closing time"))


class ManageForm(Form):
    action = OptionField("action", ["extend", "cancel"])


def default_draft(club: Club | None) -> Draft:
    """Ten deals, from now until a full hour in a week."""
    this_hour = timezone.localtime().replace(minute=0, second=0, microsecond=0)
    return Draft(
        name="",
        format=Format.SET,
        closes_at=this_hour + timedelta(weeks=1),
        plan=drafts.any_deals(drafts.DEFAULT_SET_DEALS),
        club=club,
    )


def _levels(difficulty: str, count: int) -> list[str | None]:
    if difficulty != _RISING:
        return [difficulty or None] * count
    keys = [level.value for level in Difficulty]
    return [keys[index * len(keys) // count] for index in range(count)]


def _initial_values(draft: Draft) -> dict[str, Any]:
    levels = [planned["difficulty"] for planned in draft.plan]
    is_arena = draft.format is Format.ARENA
    length = draft.closes_at - (draft.opens_at or draft.closes_at)
    copied = ("name", "format", "opens_at", "closes_at", "club", "by", "repeat", "strict", "blind")
    return {field: getattr(draft, field) for field in copied} | {
        "allows_bots": draft.allows_bots,
        "admits": draft.admission.admits,
        "named": names_of(draft.admission.named),
        "deals": drafts.DEFAULT_SET_DEALS if is_arena else len(draft.plan),
        "minutes": max(1, round(length / _MINUTE)) if is_arena else 60,
        "variants": list({planned["variant"] for planned in draft.plan}),
        "difficulty": levels[0] if len(set(levels)) == 1 else _RISING,
        "time_limit": draft.time_limit_s and max(1, draft.time_limit_s // 60),
        "time_zone": draft.time_zone if draft.repeat else settings.TIME_ZONE,
    }
