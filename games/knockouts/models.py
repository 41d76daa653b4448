from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from games.clubs.models import Club
from games.competitions.models import Competition, inherit_id
from games.players.models import Player
from games.refusal import Refusal, gettext_noop

MIN_PLAYERS, MAX_PLAYERS = 2, 64
BEST_OF = (1, 3, 5)


class KnockoutPhase(StrEnum):
    SCHEDULED = "scheduled"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Decided(models.TextChoices):
    """What decided a match."""

    PLAY = "play"
    BYE = "bye"
    DEADLINE = "deadline"
    FORFEIT = "forfeit"
    ORGANISER = "organiser"


class Knockout(Competition):
    """It has no games of its own. It closes when its final is decided."""

    competition_ptr = inherit_id()
    if TYPE_CHECKING:
        club: Club
        opens_at: datetime

    rounds = models.PositiveSmallIntegerField()
    best_of = models.PositiveSmallIntegerField()
    round_length_s = models.PositiveIntegerField(help_text="The time for a match that is a set.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("knockout", args=[self.id])

    @staticmethod
    def not_found() -> Refusal:
        return Refusal(
            "not_found",
            gettext_noop("There is no such knockout, or it is for a private club’s members"),
        )

    @classmethod
    def entered_by(cls, player: Player) -> models.QuerySet[Any]:
        return cls.objects.filter(seeds__player=player)

    def players(self) -> models.QuerySet[Player]:
        return Player.objects.filter(seeds__knockout=self)

    def entered_ids(self) -> list[str]:
        return list(self.seeds.filter(out_from=None).values_list("player_id", flat=True))

    @property
    def phase(self) -> KnockoutPhase:
        if self.cancelled:
            return KnockoutPhase.CANCELLED
        if self.closes_at:
            return KnockoutPhase.FINISHED
        is_open = timezone.now() >= self.opens_at
        return KnockoutPhase.RUNNING if is_open else KnockoutPhase.SCHEDULED

    def title_of(self, part: Competition) -> str:
        return f"{self.title} · {self.round_name(part.leg.match.round)}"

    def match_url_of(self, part: Competition) -> str:
        return part.leg.match.get_absolute_url()

    def round_name(self, number: int) -> str:
        last = [gettext("Final"), gettext("Semi-final"), gettext("Quarter-final")]
        if (to_come := self.rounds - number) < len(last):
            return last[to_come]
        return gettext("Last %(count)d") % {"count": 2 << to_come}

    def lock(self) -> None:
        """Reload it, and make other changes to it and its matches wait for this transaction."""
        self.refresh_from_db(from_queryset=Knockout.objects.select_for_update(no_key=True))


class Seed(models.Model):
    """A player in a knockout. Number 1 is the top seed."""

    knockout = models.ForeignKey(Knockout, models.CASCADE, related_name="seeds", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="seeds")
    out_from = models.PositiveSmallIntegerField(
        null=True, help_text="They have withdrawn or left the club, and forfeit from this round on."
    )

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["knockout", "number"], name="one_seed_per_number"),
            models.UniqueConstraint(fields=["knockout", "player"], name="one_seed_each"),
        ]

    def __str__(self) -> str:
        return f"Seed {self.number} of knockout {self.knockout_id}"

    def has_left_by(self, round_number: int) -> bool:
        return self.out_from is not None and self.out_from <= round_number


class Match(models.Model):
    """A place in the bracket. Its players are fixed once it has begun."""

    knockout = models.ForeignKey(Knockout, models.CASCADE, related_name="matches", db_index=False)
    number = models.PositiveSmallIntegerField()
    round = models.PositiveSmallIntegerField()
    upper = models.ForeignKey(Seed, models.PROTECT, null=True, related_name="+")
    lower = models.ForeignKey(Seed, models.PROTECT, null=True, related_name="+")
    live = models.BooleanField(default=False, help_text="It is played as races, and not as a set.")

    awarded_to = models.ForeignKey(Seed, models.PROTECT, null=True, related_name="+")
    awarded_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="awards")
    reason = models.TextField(blank=True, help_text="Why the organiser awarded it.")

    # These are a projection of its games, and of the rulings on them.
    winner = models.ForeignKey(Seed, models.PROTECT, null=True, related_name="+")
    decided = models.CharField(max_length=16, choices=Decided, blank=True)
    upper_wins = models.PositiveSmallIntegerField(default=0)
    lower_wins = models.PositiveSmallIntegerField(default=0)
    provisional = models.BooleanField(default=False, help_text="A win that counts in it is held.")
    disputed = models.BooleanField(
        default=False, help_text="A ruling has changed its result after the next match had begun."
    )

    class Meta:
        default_permissions = ()
        verbose_name_plural = "matches"
        constraints = [
            models.UniqueConstraint(fields=["knockout", "number"], name="one_match_per_number")
        ]

    def __str__(self) -> str:
        return f"Match {self.number} of knockout {self.knockout_id}"

    def get_absolute_url(self) -> str:
        return reverse("knockout-match", args=[self.knockout_id, self.number])

    @property
    def sides(self) -> tuple[Seed | None, Seed | None]:
        """None is a player who is not known yet or, in the first round, a bye."""
        return self.upper, self.lower

    @property
    def seeds(self) -> list[Seed]:
        return [seed for seed in self.sides if seed]

    @property
    def player_ids(self) -> list[str]:
        return [seed.player_id for seed in self.seeds]

    @property
    def wins(self) -> tuple[int, int]:
        return self.upper_wins, self.lower_wins

    @property
    def is_bye(self) -> bool:
        return self.round == 1 and self.lower_id is None

    @property
    def is_final(self) -> bool:
        return self.round == self.knockout.rounds

    @property
    def loser(self) -> Seed | None:
        return (
            next((one for one in self.seeds if one != self.winner), None) if self.winner else None
        )

    @property
    def round_name(self) -> str:
        return self.knockout.round_name(self.round)

    def current_legs(self) -> "models.QuerySet[Leg]":
        parts = "competition__tournament", "competition__race"
        return self.legs.filter(dropped=False).select_related(*parts).order_by("pk")


class Leg(models.Model):
    """A set or a race of a match. It has a second set only if a ruling has reopened it."""

    competition = models.OneToOneField(Competition, models.CASCADE, related_name="leg")
    match = models.ForeignKey(Match, models.CASCADE, related_name="legs")
    cut_short = models.BooleanField(
        default=False, help_text="It was ended early, since the match was decided."
    )
    dropped = models.BooleanField(
        default=False, help_text="The match has other players now, or is played in the other way."
    )

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.competition_id} in {self.match}"

    @property
    def part(self) -> Competition:
        return self.competition.specific
