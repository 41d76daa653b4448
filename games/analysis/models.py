from django.db import models

from games.solver import Loss, Verdict
from games.store.models import Game


class HintLine(models.Model):
    """The win that a game's hints follow.

    A new search at every hint could lead to and fro for ever. The plan is stored so that it
    holds on every connection and in every process.
    """

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="hint_line")
    line = models.TextField(help_text="In standard notation, under its board.")

    def __str__(self) -> str:
        return f"Plan of {self.game_id}"


class Analysis(models.Model):
    """What the solver made of an ended game. If deleted, it is worked out again."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="analysis")
    verdict = models.CharField(max_length=16)
    last_winnable = models.PositiveIntegerField(null=True)
    first_lost = models.PositiveIntegerField(null=True)
    line = models.TextField(blank=True, help_text="A win from the deal, in standard notation.")

    class Meta:
        verbose_name_plural = "analyses"

    def __str__(self) -> str:
        return f"Analysis of {self.game_id}"

    @property
    def loss(self) -> Loss:
        return Loss(Verdict(self.verdict), self.last_winnable, self.first_lost)
