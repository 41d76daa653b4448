"""At the end everything closes, and then a rebuild changes nothing."""

from datetime import timedelta
from io import StringIO

from django.core.cache import cache
from django.core.management import call_command
from django.test import override_settings

from tests.state_machine.events import Events
from tests.state_machine.model import Event, Game, League, Player, Race, now
from tests.support.leaderboards import audit


class Rebuild(Events):
    def finish(self):
        super().finish()
        self.pass_time(3 * 3600 + 7)
        for event in filter(self.games_in, self.all(Event)):
            self.check_places(event)
        before = self.read_results()
        self.pack_logs()
        assert audit() == []
        # The shell's settings need not be the server's.
        with self.committing(), override_settings(FREECELL_REVIEW_PACE=0):
            call_command("rebuild", stdout=StringIO())
        self.catch_up()
        cache.clear()
        for path, answer in self.read_results().items():
            assert answer == before[path], path

    def read_results(self):
        days = {game.daily_ends_at for game in self.all(Game)} - {None}
        public = [f"/leaderboards/season/{now():%Y-%m}", "/leaderboards/streaks"]
        public += [
            f"/daily/{end.date() - timedelta(days=1)}/leaderboard?by=score" for end in sorted(days)
        ]
        public += [f"/players/{player.id}" for player in self.all(Player)]
        viewers = dict.fromkeys(public, self.visitor)
        for event in filter(self.games_in, self.all(Event)):
            is_race = isinstance(event, Race)
            path = f"/races/{event.id}" if is_race else f"/tournaments/{event.id}/standings"
            viewers[path] = self.insider(event) or self.visitor
        for league in self.all(League):
            for query in ("", "/standings", "/standings?net=true"):
                viewers[f"/leagues/{league.id}{query}"] = self.insider(league) or self.visitor
        return {path: self.get(one, f"/api/v1{path}").json() for path, one in viewers.items()}
