from django.db import models
from django.utils import timezone

from games.players.models import Player


class Follow(models.Model):
    """One player follows another, who is neither asked nor told."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="follows", db_index=False)
    followed = models.ForeignKey(Player, models.CASCADE, related_name="followed_by")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ("view",)
        constraints = [
            models.UniqueConstraint(fields=["player", "followed"], name="follows_once"),
            models.CheckConstraint(
                condition=~models.Q(player=models.F("followed")), name="follows_another"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} follows {self.followed}"


class Block(models.Model):
    """One player has blocked another. Then neither can follow or challenge the other."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="blocked_by")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ("view",)
        constraints = [
            models.UniqueConstraint(fields=["player", "blocked"], name="blocks_once"),
            models.CheckConstraint(
                condition=~models.Q(player=models.F("blocked")), name="blocks_another"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} has blocked {self.blocked}"
