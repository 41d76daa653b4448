from django.apps import AppConfig


class KnockoutsConfig(AppConfig):
    name = "games.knockouts"

    def ready(self) -> None:
        from games.clubs.membership import member_left
        from games.knockouts.changes import queue_live_matches
        from games.knockouts.leaving import leave_club_knockouts
        from games.outages.recording import outage_recorded

        member_left.connect(leave_club_knockouts)
        outage_recorded.connect(queue_live_matches)
