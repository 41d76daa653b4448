"""The queue of cases, and the page of one case."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.timesince import timesince
from django.utils.timezone import localtime

from frontend.admin.actions import RulingPermission, actions_on, grant_action
from frontend.admin.bases import ReadOnlyAdmin
from frontend.moderation.admin.evidence import evidence
from frontend.moderation.wording import summarize_reasons
from games.players.models import Player
from games.store.models import Game
from leaderboards.moderation.models import PENALTIES, Action, Case


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [("closed", "Closed"), ("all", "All")]

    def choices(self, changelist: Any) -> Any:
        unfiltered, *others = super().choices(changelist)
        return [unfiltered | {"display": "Open"}, *others]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Case]) -> QuerySet[Case]:
        if self.value() == "closed":
            return queryset.filter(urgency=0)
        return queryset if self.value() == "all" else queryset.filter(urgency__gt=0)


def _subject_of(case: Case) -> Game | Player:
    return case.game or case.player


@admin.register(Case)
class CaseAdmin(RulingPermission, ReadOnlyAdmin[Case]):
    list_display = ["__str__", "reasons_summary", "opened", "urgency"]
    list_filter = [StateFilter]
    list_select_related = ["player", "game"]
    search_fields = ["player__username", "=game__id"]
    search_help_text = "A player’s name or a game’s id. Your own cases are not listed."
    ordering = ["-urgency", "opened_at"]
    actions = [
        *actions_on(_subject_of, Action.CLEAR, *PENALTIES, Action.UPHOLD),
        grant_action(_subject_of),
    ]
    change_form_template = "moderation/evidence.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        return super().get_queryset(request).exclude(player_id=request.user.pk)

    @admin.display(description="reasons", ordering="reasons")
    def reasons_summary(self, case: Case) -> str:
        return summarize_reasons(case)

    @admin.display(ordering="opened_at")
    def opened(self, case: Case) -> str:
        date = date_format(localtime(case.opened_at), "j M Y, H:i")
        state = f"waiting {timesince(case.opened_at, depth=1)}" if case.urgency else "closed"
        return format_html(
            '<span class="nowrap">{}</span> <span class="nowrap">({})</span>', date, state
        )

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        case = context["original"]
        context |= evidence(request, case.player, case.game)
        return super().render_change_form(request, context, *args, **kwargs)
