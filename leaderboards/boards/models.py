from django.db import models

from games.players.models import Player
from leaderboards.boards.specs import LeaderboardSpec
from leaderboards.results.models import Result


class Entry(models.Model):
    """A player's row on a leaderboard. Its rank is found by counting smaller keys in the index."""

    leaderboard = models.CharField(max_length=40, db_column="board")
    scope = models.CharField(max_length=16, default="", help_text="The scope of its leaderboard.")
    key = models.BinaryField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries", db_index=False)
    account = models.BooleanField()
    result = models.ForeignKey(Result, models.CASCADE, related_name="+")
    value = models.BigIntegerField(
        db_column="figure", help_text="What it is ranked by: time, points, length."
    )
    games = models.PositiveIntegerField(default=1, help_text="How many games the value covers.")
    expires_at = models.DateTimeField(null=True, db_column="lapses_at")

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["player", "leaderboard"], name="one_entry_each")
        ]
        indexes = [
            models.Index(fields=["leaderboard", "key", "account"], name="ranks"),
            models.Index(
                fields=["expires_at"], condition=models.Q(expires_at__isnull=False), name="lapsing"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player_id} on {self.leaderboard}"

    @classmethod
    def on(cls, spec: LeaderboardSpec, **fields: object) -> "Entry":
        return cls(leaderboard=spec.key, scope=spec.scope.value, **fields)


class DaySummary(models.Model):
    """Statistics of one daily's leaderboard. Each new result makes it stale."""

    day = models.DateField(primary_key=True)
    stale = models.BooleanField(default=True, db_index=True)
    ranks_guests = models.BooleanField(default=True)
    winners = models.PositiveIntegerField(default=0)
    leader = models.ForeignKey(Result, models.SET_NULL, null=True, related_name="+")
    spread = models.JSONField(null=True)

    class Meta:
        verbose_name_plural = "day summaries"

    def __str__(self) -> str:
        return f"Summary of {self.day}"


class DayPoints(models.Model):
    """A daily win's season points. If it stops counting, they stay until the next summary."""

    pk = models.CompositePrimaryKey("day", "player_id")
    day = models.DateField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="day_points")
    points = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.points} points on {self.day}"


class LeaderboardVersion(models.Model):
    """A single row, whose number rises with every leaderboard change. Writers lock it."""

    number = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Leaderboard version {self.number}"
