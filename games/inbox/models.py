from django.db import models
from django.utils import timezone

from games.activity.models import Activity
from games.clubs.models import Club
from games.players.models import Player


class ItemKind(models.TextChoices):
    """What an item is about. Several kinds of activity can share one."""

    CHALLENGED = "challenged"
    CHALLENGE_FINISHED = "challenge_finished"
    EVENT_OPENS = "event_opens"
    EVENT_CLOSING = "event_closing"
    EVENT_FINISHED = "event_finished"
    EVENT_CHANGED = "event_changed"
    DAILY_RESULT = "daily_result"
    ANNOUNCEMENT = "announcement"
    RULING = "ruling"
    REPORT_ANSWERED = "report_answered"
    CASE_OPENED = "case_opened"


class Item(models.Model):
    """An activity in one player's inbox."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="inbox", db_index=False)
    activity = models.ForeignKey(Activity, models.CASCADE, related_name="items")
    params = models.JSONField(default=dict, help_text="What is true of this player alone.")
    read = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "activity"], name="told_once")]
        indexes = [models.Index(fields=["player"], condition=models.Q(read=False), name="unread")]

    def __str__(self) -> str:
        return f"Activity {self.activity_id} for {self.player_id}"


class MailChoice(models.Model):
    """A player has asked to be mailed about an `ItemKind`, or to be reminded of their streak."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="mail_choices", db_index=False)
    kind = models.CharField(max_length=24)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "kind"], name="chosen_once")]

    def __str__(self) -> str:
        return f"Mail about {self.kind} for {self.player_id}"


class Announcement(models.Model):
    """What an organiser has written to their club. It lasts for as long as its activity."""

    activity = models.OneToOneField(
        Activity, models.CASCADE, primary_key=True, related_name="announcement"
    )
    club = models.ForeignKey(Club, models.CASCADE, related_name="announcements")
    author = models.ForeignKey(Player, models.CASCADE, related_name="announcements")
    text = models.TextField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"An announcement to {self.club}"
