from django.db import models

from games.log import Status
from games.players.models import Player
from games.store.models import Game, Kind


class Result(models.Model):
    """A projection of one verified log. Only `settle` makes one."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="result")
    player = models.ForeignKey(Player, models.PROTECT, related_name="results")
    kind = models.CharField(max_length=16, choices=Kind)
    deal = models.BigIntegerField()
    day = models.DateField(null=True, help_text="The daily that it counts for.")
    status = models.CharField(
        max_length=16,
        choices=[(status.value, status.title()) for status in Status if status != Status.PLAYING],
    )
    hinted = models.BooleanField()
    time_ms = models.BigIntegerField()
    moves = models.PositiveIntegerField()
    score = models.PositiveIntegerField()
    hash = models.CharField(max_length=64)
    finished_at = models.DateTimeField()
    settled_at = models.DateTimeField(auto_now=True, db_index=True)

    class Meta:
        indexes = [
            models.Index(fields=["day", "time_ms"]),
            models.Index(fields=["day", "-score"]),
            models.Index(fields=["kind", "deal"]),
        ]

    def __str__(self) -> str:
        return f"{self.player}'s {self.kind} game {self.game_id}"

    @property
    def won(self) -> bool:
        return self.status == Status.WON
