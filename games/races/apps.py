from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "games.races"

    def ready(self) -> None:
        from games.clubs.membership import member_left
        from games.outages.recording import outage_recorded
        from games.races.outages import put_off_computer_races, update_races
        from games.races.rooms import leave_club_races

        member_left.connect(leave_club_races)
        outage_recorded.connect(update_races)
        outage_recorded.connect(put_off_computer_races)
