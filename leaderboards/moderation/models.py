from django.contrib.contenttypes.fields import GenericForeignKey
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.competitions.models import Competition
from games.daily.models import Daily
from games.players.ids import ID_LENGTH
from games.players.models import Player
from games.store.models import Game


class Action(models.TextChoices):
    HOLD = "hold", _("Hold for review")
    CLEAR = "clear", _("Clear")
    STRIKE = "strike", _("Strike the result")
    UNRANK = "unrank", _("Remove from the leaderboards")
    RENAME = "rename", _("Rename")
    SUSPEND = "suspend", _("Suspend")
    EXPEL = "expel", _("Expel: suspend, rename and close all they made")
    DISQUALIFY = "disqualify", _("Disqualify")
    VOID = "void", _("Void the daily")
    CLOSE = "close", _("Close")
    UPHOLD = "uphold", _("Reject the appeal")
    REVERSE = "reverse", _("Reverse")


SUSPENSIONS = (Action.SUSPEND, Action.EXPEL)
RENAMES = (Action.RENAME, Action.EXPEL)
PENALTIES = (Action.STRIKE, Action.UNRANK, Action.RENAME, *SUSPENSIONS)
"""Those that a moderator gives."""
APPEALABLE = (*PENALTIES, Action.DISQUALIFY)


class AboutTarget(models.Model):
    """It may name a club, a series or a competition: any `Moderated` row."""

    target_type = models.ForeignKey(ContentType, models.PROTECT, null=True, related_name="+")
    target_id = models.CharField(max_length=ID_LENGTH, null=True)  # noqa: DJ001
    target = GenericForeignKey("target_type", "target_id")

    class Meta:
        abstract = True


class Ruling(AboutTarget):
    """An entry of the audit log. The database refuses to change one: a later ruling reverses it.

    It refers to the game and not to the result, so that it survives a rebuild. Only its player
    can change, from a guest to the account that has adopted it.
    """

    action = models.CharField(max_length=16, choices=Action)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="rulings")
    game = models.ForeignKey(Game, models.PROTECT, null=True, related_name="rulings")
    daily = models.ForeignKey(Daily, models.PROTECT, null=True, related_name="rulings")
    competition = models.ForeignKey(
        Competition,
        models.PROTECT,
        null=True,
        related_name="disqualifications",
        help_text="The one that the player is disqualified from.",
    )
    reverses = models.OneToOneField("self", models.PROTECT, null=True, related_name="reversal")
    moderator = models.ForeignKey(
        Player,
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="An organiser for a disqualification, and None for the site itself.",
    )
    reason = models.TextField(blank=True, help_text="A hold has a cheat flag instead.")
    made_at = models.DateTimeField(default=timezone.now)
    in_mid_game = models.BooleanField(
        default=False, help_text="Made before the game ended, so it does not release a held win."
    )

    class Meta:
        verbose_name_plural = "audit log"
        indexes = [
            models.Index(fields=["action", "player"], name="rulings_on_players"),
            models.Index(fields=["action", "game"], name="rulings_on_games"),
        ]

    def __str__(self) -> str:
        return f"{self.get_action_display()}: {self.player or self.daily or self.target}"

    @property
    def in_force(self) -> bool:
        return self.action != Action.REVERSE and not hasattr(self, "reversal")

    @property
    def can_be_reversed(self) -> bool:
        return self.action != Action.HOLD and not self.is_on_second_attempts and self.in_force

    @property
    def is_on_second_attempts(self) -> bool:
        """The site's own ruling on an adopted guest, whose remaining games do not count."""
        return self.action == Action.UNRANK and self.moderator_id is None

    @property
    def can_be_appealed(self) -> bool:
        return self.action in APPEALABLE and self.in_force and not hasattr(self, "appeal")


class Renaming(models.Model):
    """The names of a rename ruling. They are stored apart so that erasure can delete them."""

    ruling = models.OneToOneField(Ruling, models.CASCADE, primary_key=True, related_name="renaming")
    former = models.TextField()
    given = models.TextField()

    def __str__(self) -> str:
        return f"{self.former} to {self.given}"


class Closure(AboutTarget):
    """Something that an expelled player had made. It is closed while that ruling is in force."""

    ruling = models.ForeignKey(Ruling, models.PROTECT, related_name="closures")

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["target_id"], name="closures_by_target")]

    def __str__(self) -> str:
        return f"Closure of {self.target_id}"


class Case(models.Model):
    """The reports, cheat flags and appeals about one game or, with no game, about a player."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="cases")
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="case")
    urgency = models.PositiveIntegerField(default=0, help_text="0 if the case is closed.")
    opened_at = models.DateTimeField(auto_now_add=True)
    reasons = models.JSONField(
        default=dict,
        help_text="How many are unanswered, by code: appeal, report, or a flag's kind.",
    )

    class Meta:
        indexes = [models.Index(fields=["-urgency", "opened_at"])]
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(game=None), name="one_case_without_a_game"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player}’s {self.game.kind} game" if self.game else str(self.player)


class CaseReason(models.Model):
    """A reason for a case to be open, until a ruling answers it."""

    made_at = models.DateTimeField(auto_now_add=True)
    answer = models.ForeignKey(Ruling, models.PROTECT, null=True, related_name="+")

    class Meta:
        abstract = True


class Report(CaseReason, AboutTarget):
    """A request that a moderator look at a game, or else at a player or at a target of theirs."""

    game = models.ForeignKey(
        Game, models.PROTECT, null=True, related_name="reports", db_index=False
    )
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="reported", help_text="Null with a game."
    )
    name = models.TextField(
        default="", db_default="", help_text="The player's or the target's, when it was reported."
    )
    reporter = models.ForeignKey(Player, models.PROTECT, related_name="reports")
    reason = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "reporter"], name="one_report_each")]

    def __str__(self) -> str:
        return f"Report on {self.game_id or self.target_id or self.player_id}"

    @property
    def outcome(self) -> str:
        """A code for all that the reporter may know. The inbox's page words it."""
        if self.answer is None:
            return "waiting"
        if self.answer.action == Action.CLEAR:
            return "cleared"
        return "upheld" if self.answer.in_force else "reversed"


class CheatFlag(CaseReason):
    """A finding of the cheat checks or the audit. The admin words it from `kind` and `params`."""

    class Kind(models.TextChoices):
        PACE = "pace", _("too fast")
        DAMAGE = "damage", _("failed verification")
        EVEN_TIMING = "even_timing", _("even timing")
        COPIED_LINE = "copied_line", _("copied line")
        TRANSCRIBED = "transcribed", _("transcribed")
        EARLIER_LOOK = "earlier_look", _("earlier look")
        FAR_AHEAD = "far_ahead", _("far ahead of their record")
        # Only flags that earlier versions stored have these two kinds.
        SOLVERS_LINE = "solvers_line", _("matches the solver")
        SEEN_BEFORE = "second_look", _("deal seen before")

    game = models.ForeignKey(Game, models.PROTECT, related_name="cheat_flags", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    params = models.JSONField(
        default=dict, help_text="A flag from version 0.1.0 has only `text`, in English."
    )
    hold = models.OneToOneField(
        Ruling, models.PROTECT, null=True, related_name="flag", help_text="If it held the win."
    )
    opens_case = models.BooleanField(
        default=True, help_text="If not, it is only on record, as evidence that is too weak alone."
    )
    group = models.CharField(
        max_length=64,
        blank=True,
        db_index=True,
        help_text="Flags with the same one are on copies of the same line.",
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "kind"], name="one_flag_per_kind")]

    def __str__(self) -> str:
        return f"Flag {self.kind} on game {self.game_id}"

    @property
    def other_game_id(self) -> str | None:
        """The game that it may have copied, or in which a guest saw its deal."""
        return self.params.get("other_game")  # type: ignore[no-any-return]


class Appeal(CaseReason):
    ruling = models.OneToOneField(Ruling, models.PROTECT, related_name="appeal")
    reason = models.TextField()

    def __str__(self) -> str:
        return f"Appeal against ruling {self.ruling_id}"
