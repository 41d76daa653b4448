from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.clubs.titles import MAX_TITLE_LENGTH, clean_title
from games.players.ids import ID_LENGTH, new_id
from games.players.models import Player
from games.players.words import refuse_blocked_words
from games.refusal import Refusal, gettext_noop

MAX_WEBHOOK_LENGTH = 500
INVITATION_LASTS = timedelta(days=30)


class Moderated(models.Model):
    """Something that players name and run, and that moderators can rename or close.

    What they decide is a ruling. These columns follow from the rulings in force.
    """

    name = models.CharField(max_length=MAX_TITLE_LENGTH)
    former_name = models.CharField(
        max_length=MAX_TITLE_LENGTH, blank=True, help_text="Set while a moderator's rename stands."
    )
    closed = models.BooleanField(default=False)
    moderator_reason = models.TextField(blank=True, help_text="Shown to the organisers.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def set_name(self, typed: str) -> None:
        """An organiser's rename. It does not save."""
        if (name := clean_title(typed)) == self.name:
            return
        if self.former_name:
            raise Refusal(
                "not_allowed", gettext_noop("A moderator chose this name, so it cannot be changed")
            )
        refuse_blocked_words(name)
        self.name = name

    def stays_closed(self) -> bool:
        """Whether it stays closed even with no ruling."""
        return False


class Club(Moderated):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    description = models.TextField(blank=True)
    rules = models.TextField(blank=True, db_default="", default="", help_text="Markdown.")
    private = models.BooleanField(default=False)
    needs_account = models.BooleanField(default=False, db_default=False)
    needs_approval = models.BooleanField(default=False, db_default=False)
    invite = models.CharField(max_length=ID_LENGTH, default=new_id)
    webhook = models.CharField(max_length=MAX_WEBHOOK_LENGTH, blank=True)
    webhook_error = models.TextField(blank=True, help_text="Why the latest message was not sent.")
    webhook_stopped = models.BooleanField(
        default=False, help_text="The chat said that the webhook is gone, so nothing is sent to it."
    )
    created_at = models.DateTimeField(default=timezone.now)

    @property
    def hidden(self) -> bool:
        """Whether only its members can see it."""
        return self.private or self.closed

    @property
    def waiting(self) -> "models.QuerySet[JoinRequest]":
        return self.requests.filter(rejected=False)

    def stays_closed(self) -> bool:
        return not self.memberships.exists()


class ClubRole(models.TextChoices):
    OWNER = "owner", _("Owner")
    ORGANISER = "organiser", _("Organiser")
    MEMBER = "member", _("Member")


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="memberships")
    role = models.CharField(max_length=16, choices=ClubRole, default=ClubRole.MEMBER)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="one_membership_each"),
            models.UniqueConstraint(
                fields=["club"], condition=models.Q(role="owner"), name="one_owner"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.club}"


class JoinRequest(models.Model):
    """A player who waits for an organiser's approval, or has yet to dismiss the rejection."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="requests", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="club_requests")
    made_at = models.DateTimeField(default=timezone.now)
    rejected = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_request_each")]

    def __str__(self) -> str:
        return f"{self.player}, asking to join {self.club}"


class Invitation(models.Model):
    """A row of a club's roster. Its `code` lets one person in, with no need for approval."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="invitations", db_index=False)
    name = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    email = models.EmailField()
    code = models.CharField(max_length=ID_LENGTH, default=new_id, unique=True)
    made_at = models.DateTimeField(default=timezone.now)
    made_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    mailed = models.BooleanField(default=False)
    player = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="invitations", help_text="Who accepted it."
    )

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["club", "email"], name="one_invitation_each")
        ]

    def __str__(self) -> str:
        return f"An invitation to {self.club}"

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.code])

    @property
    def is_open(self) -> bool:
        """It has neither been accepted nor expired."""
        return self.player_id is None and timezone.now() <= self.made_at + INVITATION_LASTS


class Ban(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="bans", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="club_bans")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_ban_each")]

    def __str__(self) -> str:
        return f"{self.player}, banned from {self.club}"
