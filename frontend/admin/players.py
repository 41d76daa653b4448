from django.contrib import admin
from django.contrib.auth.admin import UserAdmin

from frontend.admin.bases import OfferedQueriesAdmin
from games.players.models import Player


@admin.register(Player)
class PlayerAdmin(OfferedQueriesAdmin[Player], UserAdmin[Player]):
    list_display = ["username", "is_staff", "date_joined"]
    list_filter = ["is_staff", "is_active"]
    search_fields = ["username", "=id"]
    readonly_fields = ["id", "last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["id", "username", "password", "email", "last_login", "date_joined"]}),
        (
            "Permissions",
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
    ]
