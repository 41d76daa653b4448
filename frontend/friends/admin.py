from django.contrib import admin

from frontend.admin.bases import ReadOnlyAdmin
from games.friends.models import Block, Follow


@admin.register(Follow)
class FollowAdmin(ReadOnlyAdmin[Follow]):
    list_display = ["player", "followed", "made_at"]
    search_fields = ["=player__username", "=followed__username"]
    search_help_text = "Either player’s name."
    ordering = ["-id"]


@admin.register(Block)
class BlockAdmin(ReadOnlyAdmin[Block]):
    list_display = ["player", "blocked", "made_at"]
    search_fields = ["=player__username", "=blocked__username"]
    search_help_text = "Either player’s name."
    ordering = ["-id"]
