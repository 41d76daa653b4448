"""Leagues. Their rounds are played, refereed and searched for secrets as any tournament is."""

from datetime import datetime, timedelta

from hypothesis.stateful import invariant

from tests.state_machine.model import League, Tournament, now
from tests.state_machine.tournaments import Tournaments
from tests.state_machine.world import action

ROUNDS, COUNTED = 3, 2


class Leagues(Tournaments):
    def set_scene(self):
        super().set_scene()
        league = self.new_league(club := self.clubs()[0], minutes=6)
        for player in club.members:
            self.end_game(self.start_game(league.rounds[0], player), won=player is not club.owner)

    def new_league(self, club, minutes, blind=False):
        known = {"name": self.new_name("League"), "blind": blind}
        options = {"rounds": ROUNDS, "counted": COUNTED, "deals": 1, "round_length_s": 60 * minutes}
        made = self.post(club.owner, "/leagues", **known, **options, club=club.id, handicaps=True)
        known |= {"maker": club.owner, "club": club}
        league = self.add(League(id=made["id"], **known))
        for one in made["schedule"]:
            window = {key: datetime.fromisoformat(one[key]) for key in ("opens_at", "closes_at")}
            part = Tournament(id=one["tournament"], **known, **window, part_of=league)
            league.rounds.append(self.add(part))
        self.follow_rounds(league)
        return league

    def follow_rounds(self, league):
        """Whoever has a place in a round has one in the league, unless they left before its end."""
        planned = [one for one in league.rounds if not one.cancelled]
        league.opens_at, league.closes_at = planned[0].opens_at, planned[-1].closes_at
        if not league.over:
            league.members = list(league.club.members)
        league.entrants = [
            one for one in league.members if any(one in each.entrants for each in planned)
        ]

    def follow(self):
        super().follow()
        for league in self.all(League):
            self.follow_rounds(league)

    def set_closed(self, thing, closed):
        super().set_closed(thing, closed)
        for one in thing.rounds if isinstance(thing, League) else ():
            one.closed = closed

    def rounds_to_come(self):
        return [
            one
            for league in self.all(League)
            for one in league.rounds
            if one.opens_at > now() and not one.cancelled
        ]

    def manage_round(self, one, path, **body):
        league, player = one.part_of, self.usually(one.organiser)
        number = league.rounds.index(one) + 1
        answer = self.post(player, f"/leagues/{league.id}/rounds/{number}/{path}", **body)
        assert bool(answer) == (
            player is one.organiser and not (one.closed or one.club.closed or player.suspended)
        )
        return answer

    @action(minutes=[5, 30], blind=[True, False], weight=0.5)
    def make_league(self, **options):
        if club := self.usually_a_club():
            self.new_league(club, **options)

    @action(lambda self: [one for one in self.rounds_to_come() if one.organiser], weight=0.5)
    def put_off_round(self, one):
        if moved := self.manage_round(one, "move", opens_at=one.opens_at + timedelta(minutes=7)):
            for each, times in zip(one.part_of.rounds, moved["schedule"], strict=True):
                if not each.cancelled:
                    vars(each).update(
                        {
                            key: datetime.fromisoformat(times[key])
                            for key in ("opens_at", "closes_at")
                        }
                    )

    @action(lambda self: [one for one in self.rounds_to_come() if one.organiser], weight=0.3)
    def cancel_round(self, one):
        if self.manage_round(one, "cancel"):
            self.cancelled(one)

    @invariant()
    def a_table_adds_up_the_best_of_its_rounds(self):
        league = self.pick(self.all(League))
        if (viewer := self.insider(league)) is None:
            return
        points = {}
        for one in league.rounds:
            shown = self.get(viewer, f"/api/v1/tournaments/{one.id}/standings").json()["entries"]
            ranks = {entry["player"]["id"]: entry["rank"] for entry in shown if entry["games"]}
            for player_id, rank in ranks.items():
                earned = (
                    20 + 80 * (len(ranks) - rank) // (len(ranks) - 1) if len(ranks) > 1 else 100
                )
                points.setdefault(player_id, []).append(earned)
        expected = {
            one.id: sum(sorted(points[one.id])[-COUNTED:])
            for one in league.entrants
            if one.id in points
        }
        path = f"/api/v1/leagues/{league.id}/standings"
        table = self.get(viewer, path).json()["entries"]
        assert {entry["player"]["id"]: entry["points"] for entry in table} == expected, league
        net = self.get(viewer, f"{path}?net=true").json()["entries"]
        assert {entry["player"]["id"] for entry in net} == expected.keys()
        self.reached["a league that is over has a table"] += league.over and bool(table)
