from collections.abc import Collection
from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save, pre_delete


class BoardsConfig(AppConfig):
    name = "leaderboards.boards"
    # Databases and backups know the app by this label.
    label = "standings"

    def ready(self) -> None:
        from leaderboards.boards.club_podiums import schedule_podiums
        from leaderboards.boards.streak_reminders import schedule_reminders

        post_save.connect(schedule_podiums, sender="daily.Daily")
        post_save.connect(schedule_reminders, sender="daily.Daily")
        post_save.connect(_on_player_saved, sender=settings.AUTH_USER_MODEL)
        pre_delete.connect(_on_result_deleted, sender="results.Result")


def _on_player_saved(
    instance: Any, created: bool, update_fields: Collection[str] | None, **_: object
) -> None:
    """A signal, because Django's own forms and commands also rename players and make accounts."""
    from leaderboards.boards.versions import mark_changed
    from leaderboards.results.changes import queue_players_for_ranking

    changed = set() if created else {"is_account", "username"} & {*(update_fields or ["username"])}
    if changed:
        queue_players_for_ranking([instance.id])
    if "username" in changed:
        mark_changed(instance.entries.values_list("leaderboard", flat=True))


def _on_result_deleted(instance: Any, **_: object) -> None:
    """Its entries are deleted with it, so no sync will see them go."""
    from leaderboards.boards.models import Entry
    from leaderboards.boards.versions import mark_changed

    mark_changed(Entry.objects.filter(result=instance).values_list("leaderboard", flat=True))
