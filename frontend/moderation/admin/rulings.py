"""The audit log."""

from django.contrib import admin
from django.urls import reverse
from django.utils.html import format_html

from frontend.admin.actions import RulingPermission, ruling_action
from frontend.admin.bases import ReadOnlyAdmin
from leaderboards.moderation.models import Action, Ruling
from leaderboards.moderation.rulings import reverse as reverse_ruling


@admin.register(Ruling)
class RulingAdmin(RulingPermission, ReadOnlyAdmin[Ruling]):
    list_display = ["made_at", "decision", "subject", "moderator", "reason", "in_force"]
    list_select_related = ["player", "daily", "moderator", "reversal", "reverses"]
    list_filter = ["action"]
    search_fields = ["player__username", "moderator__username", "=game__id", "reason"]
    ordering = ["-id"]
    fields = ["made_at", "decision", "subject", "moderator", "reason", "in_force"]
    actions = [
        ruling_action(
            Action.REVERSE.value,
            Action.REVERSE.label,
            lambda ruling, moderator, reason, _: reverse_ruling(ruling, moderator, reason),
        )
    ]

    def decision(self, ruling: Ruling) -> str:
        undone = f": {ruling.reverses.get_action_display().lower()}" if ruling.reverses else ""
        return ruling.get_action_display() + undone

    def subject(self, ruling: Ruling) -> str:
        if ruling.game_id is None:
            return str(ruling.player or ruling.daily)
        page = reverse("game", args=[ruling.game_id])
        return format_html('{}, <a href="{}">game {}</a>', ruling.player, page, ruling.game_id)

    @admin.display(boolean=True)
    def in_force(self, ruling: Ruling) -> bool | None:
        return None if ruling.reverses_id else ruling.in_force
