"""Series in the admin. Their events are in the list of competitions."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from frontend.admin.actions import RulingPermission, target_actions
from frontend.admin.bases import ListedFiltersAdmin
from frontend.admin.featuring import feature, state_in_words, unfeature
from frontend.http.forms import RuleField, as_sentence
from games.clubs.titles import clean_title
from games.competitions.models import Admits
from games.refusal import Malformed, Refusal
from games.tournaments.drafts import check_series
from games.tournaments.models import Series
from games.tournaments.organising import apply_series

_MODERATED = ["id", "name", "former_name", "closed", "moderator_reason", "organiser", "club"]
_SCHEDULE = ["stopped", "repeat", "first_day", "local_time", "time_zone", "length"]
_RULES = ["format", "rank_by", "plan", "strict", "blind", "time_limit_s", "allows_bots", "admits"]


class SeriesForm(forms.ModelForm[Series]):
    name = RuleField(clean_title)
    # The site's own events have no organiser to keep a list of players.
    admits = forms.TypedChoiceField(
        choices=[one for one in Admits.choices if one[0] != Admits.NAMED],
        required=False,
        empty_value=Admits.ANYONE,
    )

    def clean_name(self) -> str:
        try:
            self.instance.set_name(self.cleaned_data["name"])
        except Refusal as error:
            raise forms.ValidationError(as_sentence(error)) from None
        return self.instance.name

    def clean(self) -> None:
        if not self.errors:
            try:
                check_series(Series(**self.cleaned_data))
            except Malformed as error:
                raise forms.ValidationError(as_sentence(error)) from None


@admin.register(Series)
class SeriesAdmin(RulingPermission, ListedFiltersAdmin[Series]):
    """An admin can add and change the site's own series. Players' series are theirs to change."""

    form = SeriesForm
    list_display = ["name", "organiser", "repeat", "local_time", "state"]
    list_filter = ["stopped", "closed"]
    fields = [*_MODERATED, *_SCHEDULE, *_RULES]
    readonly_fields = [field for field in _MODERATED if field != "name"]
    search_fields = ["name", "=id"]
    search_help_text = "A series’ name or id."
    ordering = ["organiser", "name"]
    actions = [*target_actions(), feature, unfeature]

    def state(self, series: Series) -> str:
        return state_in_words(series, "Stopped" if series.stopped else "Running")

    def has_change_permission(self, request: HttpRequest, obj: Series | None = None) -> bool:
        is_the_sites = obj is None or obj.organiser_id is None
        return is_the_sites and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Series | None = None) -> bool:
        """Its events refer to it, so it can only be stopped."""
        return False

    def save_model(self, request: HttpRequest, obj: Series, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if change and form.has_changed():
            apply_series(obj)
