from django.apps import AppConfig, apps


class FairPlayConfig(AppConfig):
    name = "leaderboards.fair_play"

    def ready(self) -> None:
        from leaderboards.boards.day_summaries import day_summarized
        from leaderboards.fair_play.first_ten import queue_competition, queue_day
        from leaderboards.placings.placing import standing_updated

        day_summarized.connect(queue_day)
        standing_updated.connect(queue_competition, sender=apps.get_model("tournaments.Tournament"))
