from datetime import datetime, timedelta

from django.db import models

# A browser waits up to 5 s between tries, and a try can take as long again.
TIME_TO_RECONNECT = timedelta(seconds=10)


class Heartbeat(models.Model):
    """The one row that says when a server could last take moves."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Heartbeat at {self.at}"


class Outage(models.Model):
    """A time in which no server could take moves. It is stored when it ends, and never changes."""

    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Outage from {self.began_at} to {self.ended_at}"

    @property
    def reconnected_at(self) -> datetime:
        """When it is over for the players too, because their browsers are back."""
        return self.ended_at + TIME_TO_RECONNECT

    def covers(self, instant: datetime) -> bool:
        return self.began_at < instant <= self.reconnected_at

    def covering(self, field: str) -> models.Q:
        """`covers` as a query."""
        return models.Q((f"{field}__gt", self.began_at), (f"{field}__lte", self.reconnected_at))

    def put_off(self, deadline: datetime, opens_at: datetime | None = None) -> datetime:
        """Move a deadline that it covers, so that the time that was lost begins after it.

        No time is lost before `opens_at`.
        """
        if not self.covers(deadline):
            return deadline
        return self.reconnected_at + (deadline - max(self.began_at, opens_at or self.began_at))
