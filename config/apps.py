from django.apps import AppConfig, apps
from django.core import checks
from django.db.models.signals import pre_migrate

from config.checks import check_redis, check_trusted_proxy
from config.management.renames import add_permission_renames


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        checks.register(check_trusted_proxy)
        checks.register(check_redis)
        # The signal is sent once per app that has models, so listen to just one of them.
        pre_migrate.connect(add_permission_renames, sender=apps.get_app_config("auth"))
