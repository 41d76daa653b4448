from django.apps import AppConfig
from django.db.models.signals import post_migrate

from games.store.triggers import keep_append_only


class StoreConfig(AppConfig):
    name = "games.store"

    def ready(self) -> None:
        post_migrate.connect(_guard_events, sender=self)


def _guard_events(using: str, **_: object) -> None:
    keep_append_only(using, "store_event", "event", ["game_id", "seq"])
