from django.db import models

from games.players.models import Player
from leaderboards.results.models import RaceResult
from leaderboards.scoring.skills import Skill


class Rating(models.Model):
    """A player's rating after one race. Their latest is the one with the most races."""

    result = models.ForeignKey(RaceResult, models.CASCADE, related_name="ratings")
    player = models.ForeignKey(Player, models.PROTECT, related_name="ratings", db_index=False)
    races = models.PositiveIntegerField()
    mu = models.FloatField()
    sigma = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "races"], name="one_step_each")]

    def __str__(self) -> str:
        return f"{self.player}'s rating after {self.races} races"

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma, self.races)
