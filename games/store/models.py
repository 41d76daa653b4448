from datetime import datetime, timedelta

from django.db import models

from games.log import GameState, Status
from games.players.ids import ID_LENGTH, new_id
from games.players.models import Player

IDLE_LIFETIME = timedelta(days=7)
_MILLISECOND = timedelta(milliseconds=1)


class Kind(models.TextChoices):
    DAILY = "daily"
    RACE = "race"
    SOLO = "solo"
    PRACTICE = "practice"


class Game(models.Model):
    """What is fixed when a game starts. All that happens afterwards is in its events."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    player = models.ForeignKey(Player, models.PROTECT, related_name="games")
    kind = models.CharField(max_length=16, choices=Kind)
    deal = models.BigIntegerField(db_index=True)
    started_at = models.DateTimeField()
    fixed_deadline = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.id

    @property
    def ranked(self) -> bool:
        return self.kind != Kind.PRACTICE

    def clock_ms(self, instant: datetime) -> int:
        """What the game's clock shows at `instant`."""
        return (instant - self.started_at) // _MILLISECOND

    def instant(self, at_ms: int) -> datetime:
        return self.started_at + at_ms * _MILLISECOND

    def deadline(self, state: GameState) -> datetime:
        return self.fixed_deadline or self.instant(state.at_ms) + IDLE_LIFETIME


class Event(models.Model):
    """One entry of a game's log. The key is the lock: a place can be taken only once."""

    pk = models.CompositePrimaryKey("game_id", "seq")
    game = models.ForeignKey(Game, models.PROTECT, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    body = models.TextField()

    def __str__(self) -> str:
        return f"Event {self.seq} of {self.game_id}"


class Snapshot(models.Model):
    """A projection, committed with the events, so that lists and sweeps need replay no logs."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="snapshot")
    status = models.CharField(max_length=16)
    seq = models.PositiveIntegerField()
    at_ms = models.BigIntegerField()
    moves = models.PositiveIntegerField()
    cards_home = models.PositiveSmallIntegerField()
    score = models.PositiveIntegerField()
    deadline = models.DateTimeField()
    last_event_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["status", "deadline"])]

    def __str__(self) -> str:
        return f"Snapshot of {self.game_id}"

    @property
    def ended(self) -> bool:
        return self.status != Status.PLAYING


class Unsettled(models.Model):
    """An ended game that has no result yet. It commits with the game's last event."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="unsettled")
    fault = models.TextField(blank=True, help_text="Why its log could not be verified.")

    def __str__(self) -> str:
        return f"Unsettled game {self.game_id}"
