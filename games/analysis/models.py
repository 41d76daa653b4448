from django.db import models

from games.solver import Loss, Verdict
from games.store.models import Game


class HintLine(models.Model):
    """The winning line that a game's hints follow.

    If every hint came from a new search, the hints could go back and forth forever. The line is
    stored so that every connection and every process follows the same one.
    """

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="hint_line")
    line = models.TextField(help_text="In standard notation, under its board.")

    def __str__(self) -> str:
        return f"Hint line of {self.game_id}"


class Analysis(models.Model):
    """The solver's findings on an ended game. This is a cache: a deleted row is computed again."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="analysis")
    verdict = models.CharField(max_length=16)
    last_winnable = models.PositiveIntegerField(null=True)
    first_lost = models.PositiveIntegerField(null=True)
    line = models.TextField(blank=True, help_text="A win from the deal, in standard notation.")
    saving_line = models.TextField(
        blank=True, default="", help_text="A win from the last winnable board of a lost game."
    )
    costs = models.JSONField(
        null=True, help_text="For a win: the length before and after each move, and a better move."
    )

    class Meta:
        verbose_name_plural = "analyses"

    def __str__(self) -> str:
        return f"Analysis of {self.game_id}"

    @property
    def loss(self) -> Loss:
        return Loss(Verdict(self.verdict), self.last_winnable, self.first_lost)
