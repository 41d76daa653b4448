"""Clubs, and their members' coming and going."""

from hypothesis.stateful import invariant

from games.clubs.models import Membership
from tests.state_machine.model import Club
from tests.state_machine.players import Players
from tests.state_machine.world import action


class Clubs(Players):
    def set_scene(self):
        super().set_scene()
        owner, *others = self.active()
        club = self.new_club(owner, private=True)
        for player in others[:4]:
            self.admit(club, player, club.invite)

    def clubs(self):
        return [club for club in self.all(Club) if club.members]

    def memberships(self):
        return [(club, player) for club in self.clubs() for player in self.active(club.members)]

    def ordinary_memberships(self):
        return [(club, player) for club, player in self.memberships() if player is not club.owner]

    def new_club(self, owner, private):
        made = self.post(owner, "/clubs", name=self.new_name("Club"), private=private)
        known = {key: made[key] for key in ("id", "name", "invite")}
        return self.add(Club(**known, private=private, members=[owner]))

    def admit(self, club, player, invite):
        may = not (club.closed or player in club.banned) and (invite or not club.private)
        accepted = self.post(player, f"/clubs/{club.id}/join", invite=invite)
        assert bool(accepted) == bool(may or player in club.members)
        if accepted and player not in club.members:
            club.members.append(player)

    def organise(self, club, path="", **body):
        """Returns the answer. Only the owner of a club that is not closed gets one."""
        player = self.usually(club.owner)
        answer = self.post(player, f"/clubs/{club.id}{path}", **body)
        assert bool(answer) == (player is club.owner and not club.closed)
        return answer

    def lose_member(self, club, player):
        """A hook: a membership has ended, whatever the cause."""
        club.members.remove(player)
        club.closed |= not club.members

    def forget(self, player):
        super().forget(player)
        for club in self.clubs():
            if player in club.members:
                self.lose_member(club, player)
            club.banned = [other for other in club.banned if other is not player]

    @action(lambda self: self.active(), private=[True, False])
    def make_club(self, owner, private):
        if len(self.clubs()) < 3:
            club = self.new_club(owner, private)
            for player in self.random.sample(self.active(), 3):
                self.admit(club, player, club.invite)

    @action(clubs, invited=[True, True, False], weight=3)
    def join_club(self, club, invited):
        player = self.usually(*(one for one in self.active() if one not in club.members))
        self.admit(club, player, club.invite if invited else None)

    @action(memberships, weight=0.7)
    def leave_club(self, membership):
        club, player = membership
        assert self.post(player, f"/clubs/{club.id}/leave")
        self.lose_member(club, player)

    @action(ordinary_memberships, weight=0.7)
    def remove_member(self, membership):
        club, player = membership
        if self.organise(club, f"/members/{player.id}", action="remove"):
            self.lose_member(club, player)

    @action(ordinary_memberships, weight=0.7)
    def ban_member(self, membership):
        club, player = membership
        if self.organise(club, f"/members/{player.id}", action="ban"):
            club.banned.append(player)
            self.lose_member(club, player)

    @action(lambda self: [club for club in self.clubs() if club.banned], weight=2)
    def unban_member(self, club):
        player = self.pick(club.banned)
        if self.organise(club, f"/members/{player.id}", action="unban"):
            club.banned.remove(player)

    @action(clubs)
    def switch_privacy(self, club):
        if self.organise(club, private=not club.private):
            club.private = not club.private

    @invariant()
    def clubs_have_the_expected_members(self):
        expected = {(club.id, one.id) for club in self.clubs() for one in club.members}
        assert set(Membership.objects.values_list("club", "player")) == expected
