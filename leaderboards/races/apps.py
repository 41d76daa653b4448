from django.apps import AppConfig


class RaceStandingsConfig(AppConfig):
    name = "leaderboards.races"
    # `games.races` has the default label.
    label = "race_standings"
