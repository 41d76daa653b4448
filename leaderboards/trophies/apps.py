from django.apps import AppConfig
from django.db.models.signals import post_save


class TrophiesConfig(AppConfig):
    name = "leaderboards.trophies"

    def ready(self) -> None:
        from leaderboards.boards.day_summaries import day_summarized
        from leaderboards.trophies.activities import record_day, record_month
        from leaderboards.trophies.awarding import queue_awards
        from leaderboards.trophies.settling import day_settled, month_settled, schedule_settling

        post_save.connect(schedule_settling, sender="daily.Daily")
        day_summarized.connect(queue_awards)
        day_settled.connect(record_day)
        month_settled.connect(record_month)
