from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import URLPattern
from django.utils import translation
from django.utils.html import format_html

from frontend.accounts.passwords import new_password_path
from frontend.accounts.second_factor import remove_second_factor
from frontend.admin.actions import MAX_SELECTED, RulingPermission, actions_on
from frontend.admin.bases import ListedFiltersAdmin
from games.players.models import Player
from games.refusal import Refusal
from leaderboards.moderation import moderators
from leaderboards.moderation.models import SUSPENSIONS, Action

# Importing `UserAdmin` has registered it. The only group is the moderators', which has actions.
admin.site.unregister(Group)


class PlayerForm(forms.ModelForm[Player]):
    is_superuser = forms.BooleanField(
        label="Admin", required=False, help_text="Can change the site’s settings and its players."
    )

    def clean_is_superuser(self) -> bool:
        if (is_admin := bool(self.cleaned_data["is_superuser"])) and not self.instance.is_account:
            raise forms.ValidationError("A guest must make an account first.")
        return is_admin

    def clean(self) -> None:
        super().clean()
        stays = self.cleaned_data.get("is_superuser") and self.cleaned_data.get("is_active")
        others = Player.objects.filter(is_superuser=True, is_active=True).exclude(
            pk=self.instance.pk
        )
        if self.instance.is_superuser and not stays and not others.exists():
            raise forms.ValidationError("This is the site’s only admin. Make another one first.")


@admin.register(Player)
class PlayerAdmin(RulingPermission, ListedFiltersAdmin[Player], UserAdmin[Player]):
    form = PlayerForm
    list_display = ["username", "is_account", "suspended", "is_staff", "date_joined"]
    list_filter = ["suspended", "is_staff", "is_active"]
    search_fields = ["username", "=id"]
    search_help_text = "A player’s name or id. An admin can also search by e-mail."
    readonly_fields = ["id", "email", "last_login", "date_joined", "suspended"]
    fieldsets = [
        (None, {"fields": ["id", "username", "email", "last_login", "date_joined"]}),
        ("Access", {"fields": ["is_active", "is_superuser"]}),
    ]
    actions = [
        *actions_on(lambda player: player, Action.UNRANK, Action.RENAME, *SUSPENSIONS),
        "appoint",
        "dismiss",
        "make_password_link",
        "remove_second_factor",
    ]

    def get_urls(self) -> list[URLPattern]:
        """An admin makes a link for a new password, and so never knows a player's."""
        return [url for url in super().get_urls() if url.name != "auth_user_password_change"]

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        """Moderators do not see e-mail addresses."""
        if obj is None or self.has_change_permission(request, obj):
            return super().get_fieldsets(request, obj)
        return [(None, {"fields": ["id", "date_joined", "suspended"]})]

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        """Moderators cannot search by e-mail, or they could guess an address letter by letter."""
        return [*self.search_fields, *["email"] * self.has_change_permission(request)]

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """Players erase their own accounts, which keeps the games that others' ranks depend on."""
        return False

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        """A player who is added here is an account, even with no password."""
        obj.is_account |= not change
        if "is_superuser" in form.changed_data:
            obj.is_staff = obj.is_superuser or obj.groups.exists()
        super().save_model(request, obj, form, change)

    @admin.action(description="Make a moderator", permissions=["change"])
    def appoint(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players[:MAX_SELECTED]:
            try:
                moderators.appoint(player)
            except Refusal as refusal:
                messages.error(request, f"{refusal.worded(translation)}.")
            else:
                self.log_change(request, player, "Made a moderator.")
                messages.success(request, f"{player} is now a moderator.")

    @admin.action(description="Dismiss as a moderator", permissions=["change"])
    def dismiss(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players.filter(groups__name=moderators.GROUP):
            moderators.dismiss(player)
            self.log_change(request, player, "Dismissed as a moderator.")
            messages.success(request, f"{player} is no longer a moderator.")

    @admin.action(description="Make a link for a new password", permissions=["change"])
    def make_password_link(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        messages.warning(
            request,
            "Anyone with one of these links can take over that player’s account, so check who you "
            "give it to. A link works once, and expires after a day.",
        )
        for player in players.filter(erased=False)[:MAX_SELECTED]:
            self.log_change(request, player, "Made a link for a new password.")
            link = request.build_absolute_uri(new_password_path(player))
            messages.success(request, format_html("<bdi>{}</bdi>: <code>{}</code>", player, link))

    @admin.action(description="Remove the second factor", permissions=["change"])
    def remove_second_factor(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players[:MAX_SELECTED]:
            if remove_second_factor(player):
                self.log_change(request, player, "Removed the second factor.")
                messages.success(request, f"{player} can now sign in without a second factor.")
            else:
                messages.warning(request, f"{player} has no second factor.")
