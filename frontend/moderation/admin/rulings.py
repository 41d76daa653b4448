"""The audit log."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from frontend.admin.actions import RulingPermission, ruling_action
from frontend.admin.bases import ReadOnlyAdmin
from leaderboards.moderation.effects import is_held
from leaderboards.moderation.models import Action, Ruling
from leaderboards.moderation.rulings import reverse as reverse_ruling

_MAX_CLOSURES = 50


@admin.register(Ruling)
class RulingAdmin(RulingPermission, ReadOnlyAdmin[Ruling]):
    list_display = ["made_at", "decision", "subject", "made_by", "why", "in_force"]
    list_select_related = ["reversal", "flag", "renaming"]
    list_filter = ["action"]
    search_fields = ["player__username", "moderator__username", "=game__id", "=target_id", "reason"]
    ordering = ["-made_at", "-id"]
    fields = ["made_at", "decision", "subject", "made_by", "why", "in_force"]
    actions = [
        ruling_action(
            Action.REVERSE.value,
            Action.REVERSE.label,
            lambda ruling, moderator, reason, _: reverse_ruling(ruling, moderator, reason),
        )
    ]
    change_form_template = "moderation/ruling.html"

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        closures = context["original"].closures.select_related("target_type").order_by("id")
        context["closures"] = closures.prefetch_related("target")[:_MAX_CLOSURES]
        context["more_closures"] = max(0, closures.count() - _MAX_CLOSURES)
        return super().render_change_form(request, context, *args, **kwargs)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Ruling]:
        # With all of them joined, PostgreSQL takes longer to plan the query than to run it.
        related = "player", "daily", "competition", "moderator", "reverses", "target"
        rulings = super().get_queryset(request).prefetch_related(*related)
        return rulings.annotate(game_is_held=is_held())

    def decision(self, ruling: Ruling) -> str:
        if renaming := getattr(ruling, "renaming", None):
            verb = "Expel, and rename" if ruling.action == Action.EXPEL else "Rename"
            return f"{verb} “{renaming.former}” to “{renaming.given}”"
        undone = f": {ruling.reverses.get_action_display().lower()}" if ruling.reverses else ""
        return ruling.get_action_display() + undone

    def subject(self, ruling: Ruling) -> str:
        if target := ruling.target:
            return f"{type(target).__name__} “{target}”"
        if competition := ruling.competition:
            return f"{ruling.player}, in {competition.kind} “{competition.name or competition.id}”"
        if ruling.game_id is None:
            return str(ruling.player or ruling.daily)
        page = reverse("game", args=[ruling.game_id])
        return format_html('{}, <a href="{}">game {}</a>', ruling.player, page, ruling.game_id)

    @admin.display(ordering="moderator")
    def made_by(self, ruling: Ruling) -> str:
        return str(ruling.moderator or "The site")

    @admin.display(description="reason")
    def why(self, ruling: Ruling) -> str:
        flag = getattr(ruling, "flag", None)
        return flag.get_kind_display().capitalize() if flag else ruling.reason

    @admin.display(boolean=True)
    def in_force(self, ruling: Any) -> bool | None:
        if ruling.reverses_id:
            return None
        return bool(ruling.game_is_held if ruling.action == Action.HOLD else ruling.in_force)
