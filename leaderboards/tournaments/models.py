from django.db import models
from django.utils import timezone
from typing_extensions import TypedDict

from games.tournaments.models import Entrant
from leaderboards.scoring.tournaments import GameOutcome


class GameCell(TypedDict):
    """One ended game. `number` is its deal's position, and `points` is its score in a set."""

    number: int
    game: str
    outcome: GameOutcome
    time_ms: int
    moves: int
    points: int


class Standing(models.Model):
    """One entrant's totals. No rank is stored, so a new result changes only this row."""

    entrant = models.OneToOneField(
        Entrant, models.CASCADE, primary_key=True, related_name="standing"
    )
    wins = models.PositiveIntegerField(default=0)
    time_ms = models.BigIntegerField(default=0)
    moves = models.PositiveIntegerField(default=0)
    points = models.PositiveIntegerField(default=0)
    rank_value = models.PositiveIntegerField(default=0, help_text="Higher is better.")
    tiebreak = models.BigIntegerField(default=0, help_text="Lower is better.")
    cells = models.JSONField(default=list, help_text="A list of `GameCell`.")
    held = models.BooleanField(default=False, help_text="One of the wins waits for review.")
    unranked = models.BooleanField(
        default=False, help_text="A moderator has removed the player from the leaderboards."
    )
    computed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Standing of entrant {self.entrant_id}"
