from django.db import models

from games.store.models import Game


class Chase(models.Model):
    """A practice game that was started from a shared win, which is its ghost."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="chase")
    win = models.ForeignKey(Game, models.CASCADE, related_name="chases")

    def __str__(self) -> str:
        return f"Game {self.game_id} against {self.win_id}"
