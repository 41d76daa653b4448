"""A trophy takes a win that is over, and a profile shows none of a hidden event."""

from datetime import timedelta

from hypothesis.stateful import invariant

from leaderboards.trophies.models import Trophy
from tests.state_machine.events import Events
from tests.state_machine.model import Game, Knockout, League, Tournament, now


class Trophies(Events):
    @invariant()
    def only_winners_of_a_closed_daily_have_its_trophies(self):
        wins = [game for game in self.all(Game) if game.won and game.daily_ends_at]
        allowed = {
            (game.player.id, game.daily_ends_at.date() - timedelta(days=1))
            for game in wins
            if game.daily_ends_at <= now()
        }
        awarded = set(Trophy.objects.filter(monthly=False).values_list("player", "day"))
        assert awarded <= allowed
        self.reached["a daily has a trophy"] += bool(awarded)

    def finish(self):
        super().finish()
        public = [
            one
            for one in self.all(Tournament | Knockout | League)
            if not one.hidden_from(self.visitor)
        ]
        for player in self.active():
            won = self.get(self.visitor, f"/api/v1/players/{player.id}").json()["trophies"]
            shown = {
                one["url"].rpartition("/")[2] for one in won["latest"] if one["kind"] == "event"
            }
            assert shown <= {one.id for one in public if player in one.entrants}
            self.reached["a tournament's trophy is shown"] += len(shown)
