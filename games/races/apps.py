from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "games.races"

    def ready(self) -> None:
        from games.clubs.membership import member_left
        from games.races.rooms import leave_club_races

        member_left.connect(leave_club_races)
