from django.db import models
from django.utils import timezone

from games.players.ids import ID_LENGTH


class Activity(models.Model):
    """Something that happened. It holds ids and numbers, and is worded only when it is shown."""

    kind = models.CharField(max_length=40)
    club = models.ForeignKey("clubs.Club", models.CASCADE, null=True, related_name="activities")
    # Not a foreign key, because a competition's cancellation may outlast it.
    competition_id = models.CharField(max_length=ID_LENGTH, blank=True, db_index=True)
    params = models.JSONField(default=dict)
    happened_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        verbose_name_plural = "activities"

    def __str__(self) -> str:
        return f"{self.kind} at {self.happened_at}"
