from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "games.clubs"

    def ready(self) -> None:
        from games.activity.recording import recorded
        from games.clubs.webhooks import queue_for_webhook

        recorded.connect(queue_for_webhook)
