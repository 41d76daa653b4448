from django.db import models

from games.players.models import Player


class Trophy(models.Model):
    """A place on the podium of a day or a month that is over. It is a projection.

    A competition's trophies are not stored here, but read from its placings.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="trophies", db_index=False)
    monthly = models.BooleanField()
    day = models.DateField(help_text="A month's last.")
    rank = models.PositiveSmallIntegerField()

    class Meta:
        verbose_name_plural = "trophies"
        constraints = [
            models.UniqueConstraint(fields=["day", "monthly", "player"], name="one_trophy_each")
        ]
        indexes = [
            models.Index(fields=["player", "day", "monthly"], name="latest_trophies"),
            models.Index(fields=["player", "monthly", "rank"], name="trophy_counts"),
        ]

    def __str__(self) -> str:
        return f"{self.player_id} is {self.rank} on {self.day}"
