from django.apps import AppConfig


class WatchingConfig(AppConfig):
    name = "games.watching"
    # Databases and backups know the app by this label.
    label = "live"
