from django.db import models

from games.players.ids import ID_LENGTH
from games.players.models import Player
from leaderboards.boards.specs import LeaderboardSpec
from leaderboards.results.models import Result

_KEY_LENGTH = 80


class Entry(models.Model):
    """A player's row on a leaderboard. Its rank is found by counting smaller keys in the index.

    Whoever writes a player's entries holds the lock on the player's row.
    """

    leaderboard = models.CharField(max_length=_KEY_LENGTH)
    scope = models.CharField(max_length=16, default="", help_text="The scope of its leaderboard.")
    key = models.BinaryField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries", db_index=False)
    account = models.BooleanField()
    result = models.ForeignKey(Result, models.CASCADE, related_name="+")
    value = models.BigIntegerField(help_text="What it is ranked by: time, points, length.")
    games = models.PositiveIntegerField(default=1, help_text="How many games the value covers.")
    expires_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["player", "leaderboard"], name="one_entry_each")
        ]
        indexes = [
            models.Index(fields=["leaderboard", "key", "account"], name="ranks"),
            models.Index(
                fields=["expires_at"], condition=models.Q(expires_at__isnull=False), name="expiring"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player_id} on {self.leaderboard}"

    @classmethod
    def on(cls, spec: LeaderboardSpec, player: Player, **fields: object) -> "Entry":
        return cls(
            leaderboard=spec.key,
            scope=spec.scope.value,
            player_id=player.id,
            account=player.is_account,
            **fields,
        )


class DaySummary(models.Model):
    """Statistics of the people who won one daily."""

    day = models.DateField(primary_key=True)
    ranks_guests = models.BooleanField(default=True)
    winners = models.PositiveIntegerField(default=0)
    leader = models.ForeignKey(Result, models.SET_NULL, null=True, related_name="+")
    spread = models.JSONField(null=True)

    class Meta:
        verbose_name_plural = "day summaries"

    def __str__(self) -> str:
        return f"Summary of {self.day}"


class DayPoints(models.Model):
    """A daily win's monthly points. If it stops counting, they stay until the next summary."""

    pk = models.CompositePrimaryKey("day", "player_id")
    day = models.DateField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="day_points")
    points = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.points} points on {self.day}"


class LeaderboardVersion(models.Model):
    """It changes in the same transaction as anything that its leaderboard shows."""

    leaderboard = models.CharField(primary_key=True, max_length=_KEY_LENGTH)
    version = models.CharField(
        max_length=ID_LENGTH,
        help_text="Random, so that a restored backup cannot repeat one.",
    )
    changed_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Version of {self.leaderboard}"
