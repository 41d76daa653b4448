from django.db import models


class SpectatorCount(models.Model):
    """How many watch a game or a race through one process. A dead process's rows go stale."""

    process = models.CharField(max_length=16)
    subject = models.CharField(max_length=32)
    watching = models.PositiveIntegerField()
    counted_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.watching} watching {self.subject}"
