from django.apps import AppConfig, apps


class ChallengeResultsConfig(AppConfig):
    name = "leaderboards.challenges"
    # `games.challenges` has the default label.
    label = "challenge_results"

    def ready(self) -> None:
        from games.challenges.ending import close_if_played
        from leaderboards.placings.placing import standing_updated

        standing_updated.connect(close_if_played, sender=apps.get_model("challenges.Challenge"))
