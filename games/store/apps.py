from django.apps import AppConfig
from django.db.models.signals import post_migrate

from games.store.guards import install_guards


class StoreConfig(AppConfig):
    name = "games.store"

    def ready(self) -> None:
        post_migrate.connect(install_guards, sender=self)
