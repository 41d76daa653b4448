from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "games.daily"

    def ready(self) -> None:
        from games.daily.outages import put_off_deadlines
        from games.outages.recording import outage_recorded

        outage_recorded.connect(put_off_deadlines)
