from collections.abc import Collection
from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save


class BoardsConfig(AppConfig):
    name = "leaderboards.boards"
    # Databases and backups know the app by this label.
    label = "standings"

    def ready(self) -> None:
        post_save.connect(_queue_changed_player, sender=settings.AUTH_USER_MODEL)


def _queue_changed_player(
    instance: Any, created: bool, update_fields: Collection[str] | None, **_: object
) -> None:
    """A signal, because Django's own forms and commands can also turn a guest into an account."""
    from leaderboards.results.changes import queue_players_for_ranking

    if not created and (update_fields is None or {"password", "username"} & {*update_fields}):
        queue_players_for_ranking([instance.id])
