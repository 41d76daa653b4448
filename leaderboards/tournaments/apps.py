from django.apps import AppConfig


class TournamentStandingsConfig(AppConfig):
    name = "leaderboards.tournaments"
    # `games.tournaments` has the default label.
    label = "tournament_standings"
