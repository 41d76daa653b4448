from django.apps import AppConfig

from frontend import features


class FrontendConfig(AppConfig):
    name = "frontend"

    def ready(self) -> None:
        features.modules_named("admin")
