from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "games.leagues"

    def ready(self) -> None:
        from games.clubs.membership import member_joined, member_left
        from games.leagues.players import follow_membership
        from games.leagues.rounds import follow_outage
        from games.outages.recording import outage_recorded

        member_joined.connect(follow_membership)
        member_left.connect(follow_membership)
        # The tournaments' own receiver runs first, because their app is listed before this one.
        outage_recorded.connect(follow_outage)
