from django.db import models

from games.players.models import Player
from leaderboards.boards.specs import LeaderboardSpec
from leaderboards.results.models import Result


class Entry(models.Model):
    """A player's place on a board. Its rank is the count of smaller keys, from the index alone."""

    board = models.CharField(max_length=40)
    scope = models.CharField(max_length=16, default="", help_text="The scope of its leaderboard.")
    key = models.BinaryField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries", db_index=False)
    account = models.BooleanField()
    result = models.ForeignKey(Result, models.CASCADE, related_name="+")
    figure = models.BigIntegerField(help_text="What it is ranked by: time, points, length.")
    games = models.PositiveIntegerField(default=1, help_text="How many games the figure rests on.")
    lapses_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["player", "board"], name="one_entry_each")]
        indexes = [
            models.Index(fields=["board", "key", "account"], name="ranks"),
            models.Index(
                fields=["lapses_at"], condition=models.Q(lapses_at__isnull=False), name="lapsing"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player_id} on {self.board}"

    @classmethod
    def on(cls, spec: LeaderboardSpec, **fields: object) -> "Entry":
        return cls(board=spec.key, scope=spec.scope.value, **fields)


class DaySummary(models.Model):
    """What follows from the whole of a day's board. Each new result makes it stale."""

    day = models.DateField(primary_key=True)
    stale = models.BooleanField(default=True, db_index=True)
    ranks_guests = models.BooleanField(default=True)
    winners = models.PositiveIntegerField(default=0)
    leader = models.ForeignKey(Result, models.SET_NULL, null=True, related_name="+")
    spread = models.JSONField(null=True)

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return f"Tally of {self.day}"


class DayPoints(models.Model):
    """What a daily win is worth in its season. It outlasts its result, until the next tally."""

    pk = models.CompositePrimaryKey("day", "player_id")
    day = models.DateField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="day_points")
    points = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.points} points on {self.day}"


class LeaderboardVersion(models.Model):
    """One row, whose number rises with every change to the boards. Writers take turns on it."""

    number = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"LeaderboardVersion {self.number}"
