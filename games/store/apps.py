from django.apps import AppConfig
from django.db import connections
from django.db.migrations import Migration
from django.db.models.signals import post_migrate, pre_migrate

from games.store.triggers import OF_LOGS, drop, install


class StoreConfig(AppConfig):
    name = "games.store"

    def ready(self) -> None:
        pre_migrate.connect(_let_tables_be_rebuilt, sender=self)
        post_migrate.connect(_guard_logs, sender=self)


def _let_tables_be_rebuilt(using: str, plan: list[tuple[Migration, bool]], **_: object) -> None:
    """SQLite cannot rebuild a table that another table's trigger refers to."""
    if connections[using].vendor == "sqlite" and any(one.app_label == "store" for one, _ in plan):
        drop(using, OF_LOGS)


def _guard_logs(using: str, **_: object) -> None:
    install(using, OF_LOGS)
