from django.db import models

from games.players.models import Player
from games.store.models import Game


class Ruling(models.Model):
    """A moderator's decision. It is never changed: a later ruling reverses it.

    It names the game and not the result, so that it outlives a rebuild.
    """

    class Action(models.TextChoices):
        STRIKE = "strike"
        RESTORE = "restore"
        CLEAR = "clear"

    action = models.CharField(max_length=16, choices=Action)
    game = models.ForeignKey(Game, models.PROTECT, related_name="rulings")
    reverses = models.OneToOneField("self", models.PROTECT, null=True, related_name="reversal")
    moderator = models.ForeignKey(Player, models.PROTECT, related_name="+")
    reason = models.TextField()
    made_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.get_action_display()} game {self.game_id}"


class Report(models.Model):
    """A player's request that a moderator look at a game."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="reports", db_index=False)
    reporter = models.ForeignKey(Player, models.PROTECT, related_name="+")
    reason = models.TextField()
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "reporter"], name="one_report_each")]

    def __str__(self) -> str:
        return f"Report on game {self.game_id}"
