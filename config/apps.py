from django.apps import AppConfig
from django.core import checks

from config.checks import one_site, proxy_for_tls


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        checks.register(proxy_for_tls)
        checks.register(one_site)
