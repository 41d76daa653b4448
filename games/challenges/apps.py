from django.apps import AppConfig


class ChallengesConfig(AppConfig):
    name = "games.challenges"

    def ready(self) -> None:
        from games.challenges.ending import end_between
        from games.friends.blocks import blocked

        blocked.connect(end_between)
