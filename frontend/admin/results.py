"""Finding a result, reading its log, and ruling on it."""

from typing import Any, cast

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from frontend.admin.bases import ReadOnlyAdmin
from frontend.templatetags.clock import clock
from games.daily.attempts import give_up_attempt
from games.log import BadEvent
from games.players.models import Player
from games.refusal import Refusal
from games.store.reading import replay
from games.visibility import access, daily_under_seal
from leaderboards.moderation.models import Ruling
from leaderboards.moderation.reasons import MAX_REASON_LENGTH, clean_reason
from leaderboards.moderation.rulings import is_held, is_struck, rule, stands
from leaderboards.results.models import Result


class StandingFilter(admin.SimpleListFilter):
    title = parameter_name = "standing"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [("held", "Held for review"), ("struck", "Struck"), ("stands", "Stands")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Result]) -> QuerySet[Result]:
        conditions = {"held": Q(is_held()), "struck": Q(is_struck()), "stands": stands()}
        choice = self.value()
        return queryset.filter(conditions[choice]) if choice in conditions else queryset


@admin.register(Result)
class ResultAdmin(ReadOnlyAdmin[Result]):
    list_display = ["game_id", "player", "stands", "kind", "status", "time", "moves", "score"]
    list_filter = [StandingFilter, "kind", "status", "day"]
    list_select_related = ["player"]
    search_fields = ["player__username", "=game__id", "=hash"]
    ordering = ["-settled_at"]
    # Not the deal, which is shown with the log, and only to those who may see it.
    fields = [("player", "kind", "day"), ("status", "time", "moves", "score"), "stands", "hash"]
    readonly_fields = ["time", "stands"]
    actions = ["clear", "strike", "restore"]
    change_list_template = "admin/results.html"
    change_form_template = "admin/result.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Result]:
        return super().get_queryset(request).annotate(struck=is_struck(), held=is_held())

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.unseal))
        return [path("<game_id>/unseal/", view, name="results_result_unseal"), *super().get_urls()]

    @admin.display(ordering="time_ms")
    def time(self, result: Result) -> str:
        return clock(result.time_ms)

    @admin.display(boolean=True)
    def stands(self, result: Any) -> bool:
        return not (result.struck or result.held)

    def has_rule_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("moderation.add_ruling")

    @admin.action(description="Strike selected results", permissions=["rule"])
    def strike(self, request: HttpRequest, results: QuerySet[Result]) -> HttpResponse | None:
        return self._rule(request, results, Ruling.Action.STRIKE, "Struck")

    @admin.action(description="Restore selected results", permissions=["rule"])
    def restore(self, request: HttpRequest, results: QuerySet[Result]) -> HttpResponse | None:
        return self._rule(request, results, Ruling.Action.RESTORE, "Restored")

    @admin.action(description="Clear selected held results", permissions=["rule"])
    def clear(self, request: HttpRequest, results: QuerySet[Result]) -> HttpResponse | None:
        return self._rule(request, results, Ruling.Action.CLEAR, "Cleared")

    def _rule(
        self, request: HttpRequest, results: QuerySet[Result], action: Ruling.Action, done: str
    ) -> HttpResponse | None:
        chosen = list(results.select_related("game", "player"))
        try:
            reason = clean_reason(request.POST.get("reason", ""))
        except Refusal as refusal:
            context = self.admin_site.each_context(request) | {
                "title": f"{action.label} results",
                "action": action.value,
                "results": chosen,
                "problem": refusal if "reason" in request.POST else None,
                "max_reason_length": MAX_REASON_LENGTH,
            }
            return render(request, "admin/give_reason.html", context)
        moderator = cast(Player, request.user)
        changed = sum(rule(action, result.game, moderator, reason) is not None for result in chosen)
        self.message_user(request, f"{done} {changed} of {len(chosen)} selected.")
        return None

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        game = context["original"].game
        context |= {
            "may_rule": self.has_rule_permission(request),
            "max_reason_length": MAX_REASON_LENGTH,
            "rulings": game.rulings.select_related("moderator").order_by("id"),
            "reports": game.reports.select_related("reporter").order_by("id"),
        }
        if access(game, cast(Player, request.user), ended=True).log:
            try:
                context["history"] = replay(game)
            except BadEvent as fault:
                context["fault"] = fault
        return super().render_change_form(request, context, *args, **kwargs)

    def unseal(self, request: HttpRequest, game_id: str) -> HttpResponse:
        """A moderator is a player too, and pays for a look at today's cards with their attempt."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        result, moderator = get_object_or_404(Result, pk=game_id), cast(Player, request.user)
        if (daily := daily_under_seal(result.deal)) is not None:
            try:
                give_up_attempt(moderator, daily)
            except Refusal as refusal:
                self.message_user(request, refusal.message, messages.ERROR)
        return redirect("admin:results_result_change", game_id)
