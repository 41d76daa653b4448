from django.apps import AppConfig


class LeagueTablesConfig(AppConfig):
    name = "leaderboards.leagues"
    # `games.leagues` has the default label.
    label = "league_tables"

    def ready(self) -> None:
        from leaderboards.leagues.updating import follow_placings, follow_standing
        from leaderboards.placings.placing import placed, standing_updated

        standing_updated.connect(follow_standing)
        placed.connect(follow_placings)
