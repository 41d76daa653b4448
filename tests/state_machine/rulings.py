"""A moderator's rulings, and their reversals."""

from games.players import models as players
from games.store import models as store
from leaderboards.moderation import rulings
from leaderboards.moderation.models import Action
from tests.state_machine.events import Events
from tests.state_machine.model import Club, Game, League, Player, Series, Tournament
from tests.state_machine.world import action
from tests.support.stored import moderator

ADMIN_LISTS = {
    Club: "/admin/clubs/club/",
    League: "/admin/competitions/competition/",
    Series: "/admin/tournaments/series/",
    Tournament: "/admin/competitions/competition/",
}


class Rulings(Events):
    def set_scene(self):
        super().set_scene()
        self.moderator, self.in_force = moderator("Judge"), []
        self.in_admin = Player(id=self.moderator.id, name="the moderator")

    def rule_on(self, thing, kind):
        model = store.Game if isinstance(thing, Game) else players.Player
        self.tell(f"the moderator rules: {kind} {thing}")
        with self.committing():
            ruling = rulings.rule(kind, model.objects.get(id=thing.id), self.moderator, "A reason")
        if ruling and (ruling, thing) not in self.in_force:
            self.in_force.append((ruling, thing))
            self.reached[f"a ruling: {kind}"] += 1

    def set_closed(self, thing, closed):
        self.in_admin.browser.force_login(self.moderator)
        fields = {"_selected_action": thing.id, "reason": "A reason"}
        address = ADMIN_LISTS[type(thing)]
        self.submit(self.in_admin, address, action="close" if closed else "reopen", **fields)
        thing.closed = closed

    def closable(self):
        events = (one for one in self.all(Series | Tournament | League) if one.maker)
        return [*self.clubs(), *(one for one in events if not getattr(one, "part_of", None))]

    @action(
        lambda self: [game for game in self.all(Game) if game.won],
        kind=[Action.STRIKE, Action.CLEAR],
        weight=2,
    )
    def rule_on_win(self, game, kind):
        self.rule_on(game, kind)

    @action(lambda self: self.all(Player), weight=0.5)
    def unrank(self, player):
        self.rule_on(player, Action.UNRANK)

    @action(lambda self: self.spare_players(), weight=0.5)
    def suspend(self, player):
        self.rule_on(player, Action.SUSPEND)
        player.suspended = True

    @action(lambda self: self.in_force, weight=2)
    def reverse(self, made):
        self.in_force.remove(made)
        ruling, thing = made
        self.tell(f"the moderator reverses: {ruling.action} {thing}")
        with self.committing():
            assert rulings.reverse(ruling, self.moderator, "A mistake")
        if ruling.action == Action.SUSPEND:
            thing.suspended = False

    @action(lambda self: [thing for thing in self.closable() if not thing.closed], weight=0.7)
    def close(self, thing):
        self.set_closed(thing, True)

    @action(lambda self: [thing for thing in self.closable() if thing.closed], weight=2)
    def reopen(self, thing):
        self.set_closed(thing, False)
