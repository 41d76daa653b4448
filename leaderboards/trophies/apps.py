from django.apps import AppConfig
from django.db.models.signals import post_save


class TrophiesConfig(AppConfig):
    name = "leaderboards.trophies"

    def ready(self) -> None:
        from leaderboards.boards.day_summaries import day_summarized
        from leaderboards.trophies.awarding import queue_awards
        from leaderboards.trophies.settling import schedule_settling

        post_save.connect(schedule_settling, sender="daily.Daily")
        day_summarized.connect(queue_awards)
