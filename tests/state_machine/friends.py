"""Players follow and block each other."""

from hypothesis.stateful import invariant

from tests.state_machine.model import now
from tests.state_machine.players import Players
from tests.state_machine.world import action


class Friends(Players):
    def __init__(self):
        super().__init__()
        self.follows, self.blocks = set(), set()
        """Pairs of players. The first of each follows, or has blocked, the second."""

    def set_scene(self):
        super().set_scene()
        for _ in range(8):
            self.follow_someone()

    def forget(self, player):
        super().forget(player)
        for pairs in (self.follows, self.blocks):
            pairs -= {pair for pair in pairs if player in pair}

    def is_blocked_between(self, one, other):
        return bool({(one, other), (other, one)} & self.blocks)

    def on_blocked(self, player, other):
        """A hook: end what else is between the two."""

    def pairs_to_undo(self, pairs):
        return sorted((pair for pair in pairs if self.active(pair[:1])), key=repr)

    def two_players(self, usually):
        """Either way round, and now and then the same one twice."""
        pairs = [pair for pair in sorted(usually, key=repr) if len(self.active(pair)) == 2]
        if pairs and self.random.random() < 0.6:
            return self.random.sample(self.pick(pairs), 2)
        return self.pick(self.active()), self.pick(self.active())

    @action()
    def follow_someone(self):
        player, other = self.two_players(usually=self.blocks)
        may = player is not other and not self.is_blocked_between(player, other)
        assert bool(self.post(player, f"/players/{other.id}/follow")) == may
        self.reached["a block prevents a follow"] += self.is_blocked_between(player, other)
        if may:
            self.follows.add((player, other))

    @action(lambda self: self.pairs_to_undo(self.follows), weight=0.3)
    def unfollow(self, pair):
        assert self.post(pair[0], f"/players/{pair[1].id}/unfollow")
        self.follows.remove(pair)

    @action(weight=0.5)
    def block(self):
        player, other = self.two_players(usually=self.follows)
        assert bool(self.post(player, f"/players/{other.id}/block")) == (player is not other)
        if player is not other:
            self.blocks.add((player, other))
            self.follows -= {(player, other), (other, player)}
            self.on_blocked(player, other)

    @action(lambda self: self.pairs_to_undo(self.blocks), weight=0.3)
    def unblock(self, pair):
        assert self.post(pair[0], f"/players/{pair[1].id}/unblock")
        self.blocks.remove(pair)

    @invariant()
    def a_player_is_ranked_among_those_they_follow(self):
        player = self.pick(self.active())
        followed, blocked = (
            {other.id for one, other in pairs if one is player}
            for pairs in (self.follows, self.blocks)
        )
        for path, expected in (("following", followed), ("blocked", blocked)):
            assert {one["id"] for one in self.get(player, f"/api/v1/me/{path}").json()} == expected
        address = f"/api/v1/daily/{now():%Y-%m-%d}/leaderboard?by=score&following="
        everyone, narrowed = (
            [row["player"]["id"] for row in self.get(player, address + on).json()["entries"]]
            for on in ("false", "true")
        )
        assert narrowed == [one for one in everyone if one in {player.id, *followed}]
        self.reached["a followed player is ranked"] += bool(followed & set(narrowed))
