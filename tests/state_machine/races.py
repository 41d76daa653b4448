"""Rooms, from their lobbies to their rematches."""

from datetime import datetime, timedelta

from hypothesis.stateful import invariant

from games.races import models
from tests.state_machine.events import Events
from tests.state_machine.model import NEVER, Player, Race, now
from tests.state_machine.world import action

TIME_LIMIT = timedelta(minutes=20)


class Races(Events):
    def set_scene(self):
        super().set_scene()
        [club] = self.clubs()
        self.start_room(race := self.new_room(club, listed=True, daily=False))
        self.start_room(self.new_room(None, listed=False, daily=False))
        self.pass_time(7)
        self.leave_club((club, self.pick(one for one in race.entrants if one is not club.owner)))

    def moments(self):
        return [*super().moments(), *(race.opens_at for race in self.unfinished(Race))]

    def follow(self):
        super().follow()
        # The site chooses who replaces a host.
        hosts = dict(models.Race.objects.values_list("pk", "organiser"))
        players = {player.id: player for player in self.all(Player)}
        for race in self.all(Race):
            race.maker = players.get(hosts[race.id])
        for race in self.unfinished(Race):
            if not race.dealt and race.opens_at <= now():
                self.follow_deal(race)
            if race.dealt and not any(game.running for game in self.games_in(race)):
                race.closes_at = now()

    def follow_deal(self, race):
        """The site may leave a racer out, as for being away, but it may add nobody."""
        games = dict(models.Racer.objects.filter(race=race.id).values_list("player", "game"))
        assert games.keys() <= {player.id for player in race.entrants}
        race.entrants = [player for player in race.entrants if player.id in games]
        if not any(games.values()):
            race.opens_at = NEVER
            return
        race.dealt, race.closes_at = True, race.opens_at + TIME_LIMIT
        for player in race.entrants:
            assert race.admits(player), f"{player} was dealt into {race}"
            self.add_game(games[player.id], player, race, daily=race.daily)
        self.reached["a daily race is dealt" if race.daily else "a race is dealt"] += 1

    def lobbies(self):
        """Those in their countdown too."""
        return [race for race in self.all(Race) if race.entrants and not race.dealt]

    def new_room(self, club, starts_at=None, **options):
        players = self.active(club.members if club else None)
        host, *guests = self.random.sample(players, min(3, len(players)))
        known = {"name": self.new_name("Room"), **options}
        times = {"starts_at": starts_at, "time_limit_s": TIME_LIMIT.seconds}
        made = self.post(host, "/races", **known, **times, club=club and club.id)
        race = self.add(Race(id=made["id"], **known, maker=host, club=club, entrants=[host]))
        race.opens_at = starts_at or NEVER
        for player in guests:
            self.enter(race, player, f"/races/{race.id}/join")
        return race

    def host_of(self, race):
        """Everyone looks in first, so that nobody counts as away."""
        for player in self.active(race.entrants):
            self.get(player, f"/api/v1/races/{race.id}")
        self.follow()
        return self.usually(race.maker)

    def start_room(self, race):
        if started := self.post(self.host_of(race), f"/races/{race.id}/start"):
            race.opens_at = datetime.fromisoformat(started["starts_at"])

    def placed_in(self, event, viewer):
        if not isinstance(event, Race):
            return super().placed_in(event, viewer)
        racers = self.get(viewer, f"/api/v1/races/{event.id}").json()["racers"]
        return {racer["player"]["id"] for racer in racers if racer["place"]}

    @action(listed=[True, False], daily=[True, False], at_once=[True, False], weight=2)
    def make_room(self, at_once, **options):
        race = self.new_room(self.usually_a_club(), **options)
        if at_once:
            self.start_room(race)
            self.pass_time(7)

    @action(listed=[True, False])
    def schedule_race(self, listed):
        starts_at = now() + timedelta(minutes=2)
        self.new_room(self.usually_a_club(), starts_at, listed=listed, daily=False)

    @action(lobbies)
    def join_room(self, race):
        self.enter(race, self.pick(self.active()), f"/races/{race.id}/join")

    @action(lobbies)
    def leave_room(self, race):
        player = self.usually(*race.entrants)
        if self.post(player, f"/races/{race.id}/leave"):
            self.take_out(race, player)

    @action(lobbies)
    def remove_racer(self, race):
        player = self.pick(race.entrants)
        if self.post(self.host_of(race), f"/races/{race.id}/remove", player=player.id):
            race.removed.append(player)
            self.take_out(race, player)

    @action(lobbies, weight=2)
    def start_countdown(self, race):
        self.start_room(race)

    @action(lambda self: [race for race in self.all(Race) if race.over and not race.rematched])
    def rematch(self, race):
        player = self.usually(*race.entrants)
        if made := self.post(player, f"/races/{race.id}/rematch"):
            race.rematched = True
            known = {"id": made["id"], "name": race.name, "maker": player, "club": race.club}
            room = self.add(Race(**known, listed=False, daily=False))
            racers = {racer["player"]["id"] for racer in made["racers"]}
            room.entrants = [thing for thing in self.things if thing.id in racers]
            assert all(room.admits(one) and not one.deleted for one in room.entrants)

    @invariant()
    def lobbies_have_the_expected_racers(self):
        stored = set(models.Racer.objects.filter(game=None).values_list("race", "player"))
        for race in self.all(Race):
            waiting = [one for one in self.things if (race.id, one.id) in stored]
            assert set(waiting) == set([] if race.dealt else race.entrants), race
