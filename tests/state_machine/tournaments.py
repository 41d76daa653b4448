"""Sets and arenas, and what their organisers can do."""

from datetime import timedelta

from hypothesis.stateful import invariant

from games.tournaments.models import Entrant
from tests.state_machine.events import Events
from tests.state_machine.model import Tournament, now
from tests.state_machine.world import action

FORMATS = ["set", "arena"]
MINUTES = [30, 5, 150]


class Tournaments(Events):
    def set_scene(self):
        super().set_scene()
        [club] = self.clubs()
        cup = self.new_tournament(club, format="set", minutes=150)
        games = [self.start_game(cup, player) for player in club.members[1:]]
        self.pass_time(19)
        for game in games[:2]:
            self.end_game(game, won=True)
            self.start_game(cup, game.player)
        self.extend(cup, minutes=20)
        blind = self.new_tournament(None, format="arena", minutes=150, blind=True)
        self.end_game(self.start_game(blind, self.pick(self.active())), won=True)

    def tournaments(self):
        """The unfinished ones. The site's own are there to be played only while they run."""
        return [one for one in self.unfinished(Tournament) if one.maker or one.running]

    def organised(self):
        return [one for one in self.tournaments() if one.maker]

    def being_played(self):
        """The organised ones, and each again for every game that is running in it."""
        organised = self.organised()
        return [*organised, *(game.event for game in self.playable() if game.event in organised)]

    def new_tournament(self, club, minutes, opens_in=0, blind=False, **options):
        maker = club.owner if club else self.pick(self.active())
        opens_at = now() + timedelta(minutes=opens_in)
        window = {"opens_at": opens_at, "closes_at": opens_at + timedelta(minutes=minutes)}
        known = {"name": self.new_name("Cup"), "blind": blind, **window}
        options |= {"deals": 3} if options["format"] == "set" else {}
        made = self.post(maker, "/tournaments", **known, **options, club=club and club.id)
        return self.add(Tournament(id=made["id"], **known, maker=maker, club=club))

    def start_game(self, event, player):
        if started := self.enter(event, player, f"/tournaments/{event.id}/next"):
            assert event.running
            return self.add_game(started["id"], player, event)
        return None

    def likely_entrant(self, event):
        return self.usually(*event.club.members if event.club else self.active())

    def manage(self, event, path, **body):
        """Post as the organiser, usually. Returns the answer, if it was accepted."""
        player = self.usually(event.organiser)
        answer = self.post(player, f"/tournaments/{event.id}/{path}", **body)
        assert not answer or (player is event.organiser and not event.closed)
        return answer

    def extend(self, event, minutes):
        closes_at = event.closes_at + timedelta(minutes=minutes)
        if self.manage(event, "extend", closes_at=closes_at):
            event.closes_at = closes_at
            self.reached["a running game is extended"] += any(
                game.running for game in self.games_in(event)
            )

    def cancelled(self, event):
        event.cancelled, event.closes_at = True, now()

    def placed_in(self, event, viewer):
        if not isinstance(event, Tournament):
            return super().placed_in(event, viewer)
        standings = self.get(viewer, f"/api/v1/tournaments/{event.id}/standings").json()
        return {entry["player"]["id"] for entry in standings["entries"]}

    @action(format=FORMATS, minutes=MINUTES, opens_in=[0, 5], blind=[True, False], weight=2)
    def make_tournament(self, **options):
        event = self.new_tournament(self.usually_a_club(), **options)
        for _ in range(2):
            path = f"/tournaments/{event.id}/join"
            self.enter(event, self.likely_entrant(event), path)

    @action(tournaments)
    def join_tournament(self, event):
        player = self.likely_entrant(event)
        accepted = self.enter(event, player, f"/tournaments/{event.id}/join")
        assert bool(accepted) == event.admits(player)

    @action(lambda self: [one for one in self.tournaments() if one.running], weight=5)
    def play_tournament(self, event):
        for _ in range(2):
            self.start_game(event, self.likely_entrant(event))

    @action(lambda self: [one for one in self.tournaments() if one.entrants])
    def withdraw(self, event):
        player = self.usually(*event.entrants)
        if self.post(player, f"/tournaments/{event.id}/leave"):
            self.take_out(event, player)

    def refereed(self):
        """Those that are over, too."""
        return [one for one in self.all(Tournament) if one.maker and one.organiser]

    @action(lambda self: [one for one in self.refereed() if one.entrants], weight=2)
    def remove_entrant(self, event):
        player = self.pick(event.entrants)
        if self.manage(event, "remove", player=player.id, reason="A reason"):
            event.removed.append(player)
            self.take_out(event, player)
            if event.over:
                event.entrants.remove(player)
                self.reached["a player is disqualified after the close"] += 1

    @action(lambda self: [one for one in self.refereed() if one.removed], weight=2)
    def let_entrant_back(self, event):
        player = self.pick(event.removed)
        if self.manage(event, "remove", player=player.id, removed=False):
            event.removed.remove(player)
            if event.over or (event.admits(player) and not player.deleted):
                event.entrants.append(player)

    @action(lambda self: [one for one in self.organised() if not one.running], minutes=MINUTES)
    def edit_tournament(self, event, minutes):
        shift = timedelta(minutes=minutes * self.pick([1, -1, 10, -10]))
        window = {"opens_at": event.opens_at + shift, "closes_at": event.closes_at + shift}
        changes = {"blind": not event.blind} | self.pick([window, {}])
        if self.manage(event, "edit", **changes):
            vars(event).update(changes)
            if event.series:
                event.series.blind = event.blind

    @action(being_played, minutes=[20, 20, 1400], weight=2)
    def extend_tournament(self, event, minutes):
        self.extend(event, minutes)

    @action(organised, weight=0.7)
    def cancel_tournament(self, event):
        if self.manage(event, "cancel"):
            self.cancelled(event)

    @invariant()
    def tournaments_have_the_expected_entrants(self):
        stored = set(Entrant.objects.filter(removed=False).values_list("tournament", "player"))
        for event in self.all(Tournament):
            entered = [one for one in self.things if (event.id, one.id) in stored]
            assert set(entered) == set(event.entrants), event
