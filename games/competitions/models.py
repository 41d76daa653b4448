from functools import cache
from typing import Any

from django.apps import apps
from django.db import models
from django.utils.translation import gettext_lazy as _

from games.clubs.models import Club, Moderated
from games.clubs.titles import MAX_TITLE_LENGTH
from games.outages.heartbeat import confirmed_now
from games.players.ids import ID_LENGTH, new_id
from games.players.models import Player
from games.refusal import Refusal
from games.store.models import Game


class Admits(models.TextChoices):
    """Who can enter. In a club's competition, they must be members too."""

    ANYONE = "anyone", _("Anyone")
    ACCOUNTS = "accounts", _("Players with an account")
    ESTABLISHED = "established", _("Established players")
    NAMED = "named", _("Named players")


class Organised(Moderated):
    """A competition or a series of them: who runs it, and who it is for."""

    organiser = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="+", help_text="None for the site's own."
    )
    club = models.ForeignKey(
        Club, models.PROTECT, null=True, related_name="+", help_text="Only its members can enter."
    )
    admits = models.CharField(
        max_length=16, choices=Admits, default=Admits.ANYONE, db_default=Admits.ANYONE.value
    )
    named = models.JSONField(
        default=list, blank=True, help_text="The ids of those whom it admits by name."
    )
    allows_bots = models.BooleanField(default=False)
    blind = models.BooleanField(default=False)
    featured_as = models.CharField(
        max_length=MAX_TITLE_LENGTH,
        blank=True,
        default="",
        db_default="",
        editable=False,
        help_text="The home page lists it only while it has this name, which a moderator has seen.",
    )

    class Meta:
        abstract = True

    @property
    def is_featured(self) -> bool:
        return bool(self.name) and self.name == self.featured_as

    @staticmethod
    def not_found() -> Refusal:
        """The one answer for an id that is unknown, and for one that is hidden."""
        raise NotImplementedError


class Competition(Organised):
    """Players who get the same deals, and are placed. Each kind is a model that inherits this one.

    It has no stored phase. The kind's own code, its engine, deals the games and ends them.
    """

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    kind = models.CharField(max_length=16, editable=False, help_text="Its model's name.")
    part_of = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        editable=False,
        related_name="parts",
        help_text="The league of which it is a round, or the knockout in which it is a match.",
    )
    listed = models.BooleanField(default=True, help_text="If not, only its link leads to it.")
    private = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Only its organiser and the players whom it names can see it, and its games.",
    )
    opens_at = models.DateTimeField(null=True, db_index=True, help_text="None until it is known.")
    closes_at = models.DateTimeField(null=True, db_index=True, help_text="None until it is known.")
    cancelled = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=0, help_text="How often it has been changed.")

    class Meta:
        # Lists name the kind, so that they read these in order and stop at the end of a page.
        indexes = [
            models.Index(fields=["kind", "opens_at"], name="kind_by_opening"),
            models.Index(fields=["kind", "closes_at"], name="kind_by_closing"),
            models.Index(fields=["club", "kind", "closes_at"], name="clubs_kind_by_closing"),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.kind = self.kind or type(self).__name__.lower()
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        raise NotImplementedError

    @property
    def specific(self) -> "Competition":
        """The same competition, as an instance of its kind's model."""
        found = self
        for model in reversed(kinds()[self.kind].__mro__ if self.kind else ()):
            if issubclass(model, type(found)) and model is not type(found):
                found = getattr(found, model.__name__.lower())
        return found

    @property
    def whole(self) -> "Competition | None":
        """What it is a part of, as an instance of that kind's model."""
        return self.part_of.specific if self.part_of else None

    @property
    def title(self) -> str:
        """Its name in the viewer's language, if the site chose it."""
        return self.whole.title_of(self) if self.whole else self.name

    def title_of(self, part: "Competition") -> str:
        """For a kind that has parts."""
        raise NotImplementedError

    @property
    def match_url(self) -> str | None:
        """If it is played for a match, the page that has the result. It then tells of none."""
        return self.whole.match_url_of(self) if self.whole else None

    def match_url_of(self, part: "Competition") -> str | None:
        """For a kind whose parts are played for matches."""
        return None

    def stays_closed(self) -> bool:
        return self.part_of is not None and self.part_of.closed

    @property
    def hides_games(self) -> bool:
        """Whether it is blind and still open, so that players see only their own games."""
        return self.blind and (self.closes_at is None or confirmed_now() < self.closes_at)

    @property
    def has_referees(self) -> bool:
        """Whether its organisers can disqualify its players."""
        return True

    @property
    def is_planned(self) -> bool:
        """Whether it was arranged ahead, so that those who are away want news of it."""
        return True

    @classmethod
    def entered_by(cls, player: Player) -> models.QuerySet[Any]:
        raise NotImplementedError

    def players(self) -> models.QuerySet[Player]:
        """Those who can be placed in it, and those who were disqualified."""
        raise NotImplementedError

    def entered_ids(self) -> list[str]:
        """Those who are in it now, with or without a game."""
        raise NotImplementedError

    @staticmethod
    def removal_refusal() -> Refusal:
        """The answer to a player whom the organiser has removed, and who tries to enter again."""
        raise NotImplementedError


@cache
def kinds() -> dict[str, type[Competition]]:
    """The model of each kind of competition. One kind can extend another."""
    found = (model for model in apps.get_models() if issubclass(model, Competition))
    return {model.__name__.lower(): model for model in found if model is not Competition}


def inherit_id() -> "models.OneToOneField[Competition, Competition]":
    """The link from a kind's own table to its competition, in a column that is called `id`."""
    return models.OneToOneField(
        Competition, models.CASCADE, parent_link=True, primary_key=True, db_column="id"
    )


class Removal(models.Model):
    """A player whom an organiser has removed. They have no place, and cannot enter again."""

    competition = models.ForeignKey(
        Competition, models.CASCADE, related_name="removals", db_index=False
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="removals")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["competition", "player"], name="one_removal_per_player")
        ]

    def __str__(self) -> str:
        return f"{self.player}, removed from {self.competition_id}"


class StopCause(models.TextChoices):
    CANCELLED = "cancelled"
    REMOVED = "removed"
    LEFT_CLUB = "left_club"


class StoppedGame(models.Model):
    """A game that its competition ended. Its log says "resigned", but its player did not resign."""

    game = models.OneToOneField(Game, models.PROTECT, primary_key=True, related_name="stopped")
    cause = models.CharField(max_length=16, choices=StopCause)

    def __str__(self) -> str:
        return f"Game {self.game_id}: {self.cause}"
