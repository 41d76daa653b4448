from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "games.tournaments"

    def ready(self) -> None:
        from games.clubs.membership import member_left
        from games.competitions.entry import removing
        from games.outages.recording import outage_recorded
        from games.tournaments.deadlines import put_off_deadlines
        from games.tournaments.entering import change_removal, leave_club_tournaments

        member_left.connect(leave_club_tournaments)
        removing.connect(change_removal, sender=self.get_model("Tournament"))
        outage_recorded.connect(put_off_deadlines)
