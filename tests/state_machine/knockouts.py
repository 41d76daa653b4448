"""Knockouts whose matches are sets: the bracket holds together, whatever happens to its players."""

from itertools import pairwise

from hypothesis.stateful import invariant

from games.competitions.models import Competition
from tests.state_machine.model import NEVER, Knockout, MatchSet
from tests.state_machine.rebuild import Rebuild
from tests.state_machine.world import action


class Knockouts(Rebuild):
    def set_scene(self):
        super().set_scene()
        self.make_knockout(self.clubs()[0], round_length_s=7200)
        self.follow()
        for event in self.open_sets():
            games = [self.start_in_match(event, player) for player in event.entrants]
            for game in games:
                self.end_game(game, won=game is games[0])
        self.catch_up()
        for event in self.open_sets()[:1]:
            self.start_in_match(event, event.entrants[0])

    def clubs_of_three(self):
        usable = (club for club in self.clubs() if not club.closed and self.active([club.owner]))
        return [club for club in usable if len(club.members) >= 3]

    def open_sets(self):
        return [one for one in self.unfinished(MatchSet) if self.active(one.entrants)]

    def knockouts(self):
        return [one for one in self.all(Knockout) if one.organiser]

    def start_in_match(self, event, player):
        if started := self.post(player, f"/tournaments/{event.id}/next"):
            assert (player in event.entrants, event.admits(player)) == (True, True)
            return self.add_game(started["id"], player, event)
        return None

    def follow(self):
        """The site opens and closes the sets. The invariant checks that it was right to."""
        super().follow()
        known = {one.id: one for one in self.all(Knockout | MatchSet)}
        for stored in Competition.objects.filter(part_of__in=known).order_by("pk"):
            if stored.id not in known:
                whole = known[stored.part_of_id]
                players = [one for one in whole.entrants if one.id in stored.named]
                terms = {"name": whole.name, "maker": None, "club": whole.club}
                made = MatchSet(id=stored.id, **terms, opens_at=stored.opens_at, entrants=players)
                known[stored.id] = self.add(made)
        for pk, closes_at in Competition.objects.filter(pk__in=known).values_list(
            "pk", "closes_at"
        ):
            known[pk].closes_at = closes_at or NEVER

    def take_out(self, event, player):
        """They stay in the bracket, with the matches that they have played."""
        if not isinstance(event, Knockout | MatchSet):
            super().take_out(event, player)

    def lose_member(self, club, player):
        super().lose_member(club, player)
        for knockout in (one for one in self.all(Knockout) if one.club is club):
            knockout.gone.append(player)

    def placed_in(self, event, viewer):
        if not isinstance(event, MatchSet):
            return super().placed_in(event, viewer)
        standings = self.get(viewer, f"/api/v1/tournaments/{event.id}/standings").json()
        return {entry["player"]["id"] for entry in standings["entries"]}

    def read_results(self):
        viewers = {one: self.insider(one) or self.visitor for one in self.all(Knockout)}
        brackets = {
            one.name: self.get(viewer, f"/api/v1/knockouts/{one.id}").json()
            for one, viewer in viewers.items()
        }
        return super().read_results() | brackets

    @action(clubs_of_three, round_length_s=[600, 7200], weight=0.5)
    def make_knockout(self, club, round_length_s):
        players = self.random.sample(club.members, self.random.randint(3, len(club.members)))
        name, ids = self.new_name("Bracket"), [one.id for one in players]
        terms = {"club": club.id, "players": ids, "best_of": 1, "round_length_s": round_length_s}
        made = self.post(club.owner, "/knockouts", name=name, **terms)
        self.add(Knockout(id=made["id"], name=name, maker=club.owner, club=club, entrants=players))

    @action(open_sets, weight=3)
    def play_match(self, event):
        for player in event.entrants:
            self.start_in_match(event, self.usually(player))

    @action(knockouts, weight=0.7)
    def disqualify_or_let_back(self, knockout):
        player = self.pick(knockout.removed or knockout.entrants)
        removed = player not in knockout.removed
        body = {"player": player.id, "removed": removed, "reason": "A reason"}
        if self.post(knockout.organiser, f"/knockouts/{knockout.id}/remove", **body):
            (knockout.removed.append if removed else knockout.removed.remove)(player)

    @action(knockouts, weight=0.7)
    def award_match(self, knockout):
        by, number = self.usually(knockout.organiser), self.pick([1, 2, 3])
        body = {"player": self.pick(knockout.entrants).id, "reason": "A reason"}
        if awarded := self.post(by, f"/knockouts/{knockout.id}/matches/{number}/award", **body):
            assert (by, awarded["winner"]["id"]) == (knockout.organiser, body["player"])
            self.reached["a match is awarded"] += 1

    @invariant()
    def each_bracket_holds_together(self):
        for knockout in self.all(Knockout):
            if viewer := self.insider(knockout):
                read = self.get(viewer, f"/api/v1/knockouts/{knockout.id}").json()
                bracket = read["bracket"]
                for earlier, later in pairwise(bracket):
                    seated = [player for match in later for player in match["players"]]
                    assert seated == [match["winner"] for match in earlier], knockout
                for match in (match for each in bracket for match in each):
                    self.check_match(knockout, match)
                assert read["champion"] in (None, bracket[-1][0]["winner"])
                assert knockout.over == bool(bracket[-1][0]["winner"])
                self.reached["a knockout has a champion"] += bool(read["champion"])

    def check_match(self, knockout, match):
        its_set = next((one for one in self.all(MatchSet) if one.id == match["tournament"]), None)
        ids = {player["id"] for player in match["players"] if player}
        assert its_set is None or {one.id for one in its_set.entrants} == ids, knockout
        if match["winner"]:
            assert match["winner"]["id"] in ids
            assert its_set is None or its_set.over, knockout
            self.reached[f"a match is decided by {match['decided_by']}"] += 1
            self.reached["a match is disputed"] += match["disputed"]
        elif len(ids) == 2:
            assert not ids & {one.id for one in (*knockout.gone, *knockout.removed)}, knockout
            assert its_set or knockout.club.closed, f"{knockout} has stalled"
            assert match["wins"] == [0, 0], f"{knockout} shows a blind score"
