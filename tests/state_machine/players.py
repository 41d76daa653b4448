"""Players come, and delete their accounts."""

from games.players import models
from games.players.accounts import set_password
from games.players.tokens import issue_token
from tests.state_machine.model import Player
from tests.state_machine.world import World, action
from tests.support.site import PASSWORD


class Players(World):
    def set_scene(self):
        super().set_scene()
        for _ in range(6):
            self.new_player()

    def active(self, players=None):
        """Those who can sign in."""
        players = self.all(Player) if players is None else players
        return [one for one in players if one and not (one.deleted or one.suspended)]

    def usually(self, *players):
        """One of them or, now and then, anyone, who may then have to be refused."""
        fitting = self.active(players)
        by_mistake = self.has_begun and self.random.random() < 0.1
        return self.pick(self.active() if by_mistake or not fitting else fitting)

    def spare_players(self):
        return self.active() if len(self.active()) > 3 else []

    def new_player(self):
        made = self.post(self.visitor, "/players", name=self.new_name("Player"))
        player = self.add(Player(id=made["id"], name=made["name"]))
        set_password(models.Player.objects.get(id=player.id), PASSWORD)
        self.sign_in(player)

    def sign_in(self, player):
        stored = models.Player.objects.get(id=player.id)
        player.token = issue_token(stored)
        player.browser.force_login(stored)

    def forget(self, player):
        """A hook: take a deleted player out of the model."""

    @action(lambda self: self.spare_players(), weight=0.7)
    def delete_account(self, player):
        self.submit(player, "/account", form="delete", current=PASSWORD, sure="on")
        player.deleted = True
        self.forget(player)
        self.new_player()
