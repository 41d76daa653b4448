"""Clubs in the admin, and the actions that clubs share with tournaments."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction

from frontend.admin.actions import AdminAction, RulingPermission, ruling_action
from frontend.admin.bases import ReadOnlyAdmin
from games.clubs.models import Club, Moderated
from games.clubs.titles import clean_title
from games.players.models import Player
from games.players.names import friendly_name

Change = Callable[[Moderated, str | None], dict[str, Any]]


def _rename(row: Moderated, new_name: str | None) -> dict[str, Any]:
    name = clean_title(new_name) if new_name else friendly_name()
    return {"name": name, "former_name": row.former_name or row.name}


def _restore_name(row: Moderated, _new_name: str | None) -> dict[str, Any]:
    return {"name": row.former_name or row.name, "former_name": ""}


def _action(name: str, label: str, change: Change, after: Callable[[Any], None]) -> AdminAction:
    @transaction.atomic
    def decide(row: Moderated, moderator: Player, reason: str, new_name: str | None) -> Any:
        fields = change(row, new_name)
        if all(getattr(row, field) == value for field, value in fields.items()):
            return None
        type(row)._base_manager.filter(pk=row.pk).update(**fields, moderator_reason=reason)
        LogEntry.objects.log_actions(moderator.pk, [row], CHANGE, f"{label}: {reason}")
        row.refresh_from_db()
        after(row)
        return row

    return ruling_action(name, label, decide)


def moderation_actions(after: Callable[[Any], None] = lambda _: None) -> list[AdminAction]:
    """For a `Moderated` model. Each is kept in the row's history, and then calls `after`."""
    return [
        _action("rename", "Rename", _rename, after),
        _action("restore_name", "Restore the name", _restore_name, after),
        _action("close", "Close", lambda *_: {"closed": True}, after),
        _action("reopen", "Reopen", lambda *_: {"closed": False}, after),
    ]


@admin.register(Club)
class ClubAdmin(RulingPermission, ReadOnlyAdmin[Club]):
    # The invitation and the webhook are left out, because they are the club's secrets.
    list_display = ["name", "private", "closed", "created_at"]
    list_filter = ["private", "closed"]
    fields = ["id", "name", "former_name", "description", "private", "closed", "moderator_reason"]
    search_fields = ["name", "=id"]
    search_help_text = "A club’s name or id."
    ordering = ["-created_at"]
    actions = moderation_actions()
