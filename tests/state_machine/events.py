"""What races and tournaments share: who is in one, and who is placed when it is over."""

from hypothesis.stateful import invariant

from leaderboards.placings.models import Placing
from tests.state_machine.clubs import Clubs
from tests.state_machine.model import Event, Game, Race
from tests.state_machine.play import Play


class Events(Play, Clubs):
    def unfinished(self, kind=Event):
        return [event for event in self.all(kind) if not event.over]

    def games_in(self, event):
        return [game for game in self.all(Game) if game.event is event]

    def usually_a_club(self):
        clubs = [club for club in self.clubs() if not club.closed and self.active([club.owner])]
        return self.pick(clubs) if clubs and self.random.random() < 0.75 else None

    def enter(self, event, player, path, **body):
        """Post something that enters the player. Returns the answer, if it was accepted."""
        if answer := self.post(player, path, **body):
            assert event.admits(player), f"{player} got into {event}"
            if player not in event.entrants:
                event.entrants.append(player)
        return answer

    def take_out(self, event, player):
        """An attempt at the daily is the player's own, and goes on."""
        if event.over or player not in event.entrants:
            return
        event.entrants.remove(player)
        for game in self.games_in(event):
            if game.player is player:
                self.reached[
                    f"a player is taken out {'in mid-game' if game.running else 'later'}"
                ] += 1
                game.ended |= not game.daily_ends_at

    def lose_member(self, club, player):
        super().lose_member(club, player)
        for event in self.unfinished():
            if event.club is club:
                self.take_out(event, player)

    def forget(self, player):
        """Where they have had a game, its result stays, unless it goes with their membership."""
        for event in self.unfinished():
            has_played = any(game.player is player for game in self.games_in(event))
            if not (has_played or (isinstance(event, Race) and event.dealt)):
                self.take_out(event, player)
        super().forget(player)

    def placed_in(self, event, viewer):
        """A hook: the ids of the players to whom the API gives a place."""
        raise NotImplementedError

    def insider(self, event):
        return next((player for player in self.active() if not event.hidden_from(player)), None)

    def check_places(self, event):
        if viewer := self.insider(event):
            intruders = self.placed_in(event, viewer) - {player.id for player in event.entrants}
            assert not intruders, f"{event} places {intruders}, and not only {event.entrants}"

    @invariant()
    def only_entrants_have_placings(self):
        finished = [event for event in self.all(Event) if event.over]
        allowed = {(event.id, player.id) for event in finished for player in event.entrants}
        assert set(Placing.objects.values_list("competition", "player")) <= allowed

    @invariant()
    def only_entrants_are_on_a_podium(self):
        """In one event, of those that someone has played in and then lost their place in."""
        games = [game for game in self.all(Game) if game.event]
        if events := [game.event for game in games if game.player not in game.event.entrants]:
            self.check_places(event := self.pick(events))
            self.reached["a podium is checked for a former entrant"] += event.over
