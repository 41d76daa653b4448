from django.db import models


class SpectatorCount(models.Model):
    """The spectators of a game or race in one process. The rows of a dead process go stale."""

    process = models.CharField(max_length=16)
    subject = models.CharField(max_length=32)
    watching = models.PositiveIntegerField()
    counted_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.watching} watching {self.subject}"
