from django.apps import AppConfig


class AnalysisConfig(AppConfig):
    name = "games.analysis"
    # Databases and backups know the app by this label.
    label = "coach"
