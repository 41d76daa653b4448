from django.apps import AppConfig


class KnockoutResultsConfig(AppConfig):
    name = "leaderboards.knockouts"
    # `games.knockouts` has the default label.
    label = "knockout_results"

    def ready(self) -> None:
        from games.knockouts.changes import queue_competition
        from leaderboards.knockouts.advancing import queue_placed_match
        from leaderboards.placings.placing import placed, standing_updated

        standing_updated.connect(queue_competition)
        placed.connect(queue_placed_match)
