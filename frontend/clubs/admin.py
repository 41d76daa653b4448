from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse

from frontend.admin.actions import RulingPermission, target_actions
from frontend.admin.bases import ReadOnlyAdmin
from games.clubs.models import Club
from games.inbox.models import Announcement


class AnnouncementInline(admin.TabularInline[Announcement, Club]):
    """So that a report about the club can be judged. Renaming or closing it is the remedy."""

    model = Announcement
    fields = readonly_fields = ("made_at", "author", "text")
    ordering = ["-pk"]

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return request.user.has_perm("clubs.view_club")


@admin.register(Club)
class ClubAdmin(RulingPermission, ReadOnlyAdmin[Club]):
    # The invitation and the webhook are left out, because they are the club's secrets.
    list_display = ["name", "state", "created_at"]
    list_filter = ["private", "closed"]
    fields = [
        *("id", "name", "former_name", "description", "rules"),
        *("private", "closed", "moderator_reason"),
    ]
    search_fields = ["name", "=id"]
    search_help_text = "A club’s name or id."
    ordering = ["-created_at"]
    inlines = [AnnouncementInline]
    actions = target_actions()

    def state(self, club: Club) -> str:
        return "Closed" if club.closed else "Private" if club.private else "Public"

    def view_on_site(self, club: Club) -> str:
        return reverse("club", args=[club.id])
