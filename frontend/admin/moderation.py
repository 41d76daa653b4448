from django.contrib import admin
from django.urls import reverse
from django.utils.html import format_html

from frontend.admin.bases import ReadOnlyAdmin
from leaderboards.moderation.models import Report, Ruling


@admin.display(description="game")
def game_link(record: Report | Ruling) -> str:
    """To the result or, while there is none, to the table."""
    page = "admin:results_result_change" if hasattr(record.game, "result") else "game"
    return format_html('<a href="{}">{}</a>', reverse(page, args=[record.game_id]), record.game_id)


@admin.register(Ruling)
class RulingAdmin(ReadOnlyAdmin[Ruling]):
    list_display = ["made_at", "action", game_link, "game__player", "moderator", "reason"]
    list_select_related = ["game__player", "game__result", "moderator"]
    list_filter = ["action"]
    search_fields = ["game__player__username", "=game__id", "reason"]


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin[Report]):
    list_display = ["made_at", game_link, "game__player", "reporter", "reason"]
    list_select_related = ["game__player", "game__result", "reporter"]
    search_fields = ["game__player__username", "=game__id", "reason"]
