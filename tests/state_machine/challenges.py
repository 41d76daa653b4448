"""Challenges, clubs' announcements, and the inbox that tells of them and of everything else."""

from datetime import timedelta

from hypothesis.stateful import invariant

from tests.state_machine.events import Events
from tests.state_machine.friends import Friends
from tests.state_machine.model import Announcement, Challenge, now
from tests.state_machine.world import action


class Challenges(Friends, Events):
    def set_scene(self):
        super().set_scene()
        challenge = self.new_challenge(*self.random.sample(self.active(), 2))
        self.end_game(self.play_challenge_as(challenge, challenge.maker), won=True)
        self.announce(self.pick(self.clubs()))

    def open_challenges(self):
        return [one for one in self.unfinished(Challenge) if self.active(one.entrants)]

    def new_challenge(self, player, other):
        if made := self.post(player, "/challenges", to=other.id):
            assert player is not other
            assert not self.is_blocked_between(player, other)
            window = {"opens_at": now(), "closes_at": now() + timedelta(weeks=1)}
            known = {"id": made["id"], "name": self.new_name("Challenge"), **window}
            return self.add(Challenge(**known, maker=player, entrants=[player, other]))
        self.reached["a block prevents a challenge"] += self.is_blocked_between(player, other)
        return None

    def play_challenge_as(self, challenge, player):
        if started := self.post(player, f"/challenges/{challenge.id}/next"):
            assert (player in challenge.entrants, challenge.running) == (True, True)
            return self.add_game(started["id"], player, challenge)
        return None

    def has_played(self, challenge, player):
        return any(game.player is player for game in self.games_in(challenge))

    def call_off(self, challenge):
        challenge.cancelled, challenge.closes_at = True, now()

    def follow(self):
        super().follow()
        for challenge in self.unfinished(Challenge):
            if sum(game.ended for game in self.games_in(challenge)) == 2:
                challenge.closes_at = now()
                self.reached["a challenge is decided"] += 1

    def on_blocked(self, player, other):
        super().on_blocked(player, other)
        for challenge in self.unfinished(Challenge):
            if set(challenge.entrants) == {player, other} and not self.has_played(
                challenge, player
            ):
                self.call_off(challenge)
                self.reached["a block ends a challenge"] += 1

    def forget(self, player):
        for challenge in self.unfinished(Challenge):
            if player in challenge.entrants:
                self.call_off(challenge)
        super().forget(player)

    def placed_in(self, event, viewer):
        if not isinstance(event, Challenge):
            return super().placed_in(event, viewer)
        standings = self.get(viewer, f"/api/v1/challenges/{event.id}").json()["standings"]
        return {entry["player"]["id"] for entry in standings}

    @action()
    def make_challenge(self):
        self.new_challenge(*self.two_players(usually=self.blocks | self.follows))

    @action(open_challenges, weight=3)
    def play_challenge(self, challenge):
        self.play_challenge_as(challenge, self.usually(*challenge.entrants))

    @action(open_challenges, weight=0.4)
    def decline_challenge(self, challenge):
        player = self.usually(*challenge.entrants)
        has_played = self.has_played(challenge, player)
        accepted = self.post(player, f"/challenges/{challenge.id}/decline")
        assert bool(accepted) == (player in challenge.entrants and not has_played)
        if accepted:
            self.call_off(challenge)

    @action(lambda self: [club for club in self.clubs() if self.active([club.owner])], weight=0.5)
    def announce(self, club):
        text = self.new_name("Words")
        if self.post(club.owner, f"/clubs/{club.id}/announcements", text=text):
            self.add(Announcement(id=text, name=text, club=club, author=club.owner))

    def check_answer(self, viewer, address, text):
        super().check_answer(viewer, address, text)
        for one in self.all(Announcement):
            is_hidden = one.hidden_from(viewer) or (viewer, one.author) in self.blocks
            assert not (is_hidden and one.name in text), f"{address} shows {one} to {viewer}"

    @invariant()
    def an_inbox_has_its_challenges_and_no_secret(self):
        """`get` searches the answer for all that is hidden from its reader."""
        player = self.pick(self.active())
        items = self.get(player, "/api/v1/me/inbox").json()["items"]
        told = {(item["kind"], item["url"].rpartition("/")[2]) for item in items}
        for one in self.all(Challenge):
            was_challenged = player is one.entrants[1] and not one.cancelled
            assert (("challenged", one.id) in told) == was_challenged, f"{player}, {one}"
            if not one.cancelled:
                is_told = ("challenge_finished", one.id) in told
                assert is_told == (one.over and player in one.entrants), f"{player}, {one}"
