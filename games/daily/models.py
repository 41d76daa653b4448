from datetime import datetime, timedelta

from django.db import models

from games.players.models import Player
from games.rules import Setup
from games.store.models import Game

OVERTIME = timedelta(hours=1)


class Daily(models.Model):
    date = models.DateField(primary_key=True)
    deal = models.BigIntegerField(db_index=True)
    closes_at = models.DateTimeField()
    put_off_to = models.DateTimeField(null=True, help_text="Its deadline, if an outage moved that.")
    par = models.PositiveSmallIntegerField(null=True)
    par_line = models.TextField(blank=True, default="", help_text="In standard notation.")
    par_proved = models.BooleanField(null=True, help_text="Null until a proof has been tried.")
    difficulty = models.CharField(max_length=16, blank=True, default="")

    class Meta:
        verbose_name_plural = "dailies"

    def __str__(self) -> str:
        return f"Daily of {self.date}"

    @property
    def setup(self) -> Setup:
        return Setup.from_deal(self.deal)

    @property
    def deadline(self) -> datetime:
        """When the last attempt expires, and the seal is lifted."""
        return self.put_off_to or self.closes_at + OVERTIME

    @staticmethod
    def is_sealed_at(instant: datetime) -> models.Q:
        """`instant < deadline`, as a query."""
        return models.Q(closes_at__gt=instant - OVERTIME) | models.Q(put_off_to__gt=instant)


class Attempt(models.Model):
    """A player's one attempt at a daily. If it has no game, it was given up without playing."""

    daily = models.ForeignKey(Daily, models.PROTECT, related_name="attempts", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="attempts")
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="attempt")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["daily", "player"], name="one_attempt_each")]

    def __str__(self) -> str:
        return f"{self.player}'s attempt of {self.daily_id}"
