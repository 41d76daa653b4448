from django.db import models

from games.competitions.models import Competition
from games.players.models import Player


class Placing(models.Model):
    """A player's rank in a competition that is over. It is a projection, and follows rulings."""

    competition = models.ForeignKey(
        Competition, models.CASCADE, related_name="placings", db_index=False
    )
    player = models.ForeignKey(Player, models.PROTECT, related_name="placings")
    rank = models.PositiveIntegerField(help_text="Players who are tied share one.")
    out_of = models.PositiveIntegerField(help_text="How many were ranked, with or without a game.")
    scored = models.BooleanField(help_text="Without a win or a point, nobody is on the podium.")
    final = models.BooleanField(help_text="False while a win in the competition is held.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["competition", "player"], name="one_placing_each")
        ]

    def __str__(self) -> str:
        return f"{self.player_id} is {self.rank} of {self.out_of} in {self.competition_id}"
