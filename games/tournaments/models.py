from collections.abc import Iterable
from datetime import datetime, timedelta
from enum import StrEnum
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _
from typing_extensions import TypedDict

from games.competitions.models import Competition, Organised, inherit_id
from games.modes import TOURNAMENT, Mode
from games.outages.models import Outage
from games.players.ids import ID_LENGTH, new_id
from games.players.models import Player
from games.refusal import Refusal
from games.rules import Setup, Variant, find_variant
from games.solver import Difficulty
from games.store.models import Game

MAX_ARENA_DEALS = 1000
WEEKLY_SET, DAILY_ARENA = gettext_noop("Weekly set"), gettext_noop("Daily arena")


class Format(models.TextChoices):
    SET = "set", _("Set")
    ARENA = "arena", _("Arena")


class RankBy(models.TextChoices):
    """How a set is ranked."""

    TIME = "time", _("Wins, then time")
    MOVES = "moves", _("Wins, then moves")
    SCORE = "score", _("Total score")


class Repeat(models.TextChoices):
    DAILY = "daily", _("Every day")
    WEEKLY = "weekly", _("Every week")
    MONTHLY = "monthly", _("Every month")


class TournamentPhase(StrEnum):
    SCHEDULED = "scheduled"
    RUNNING = "running"
    FINISHED = "finished"


class Window(NamedTuple):
    opens_at: datetime
    closes_at: datetime


def phase_now(opens_at: datetime, closes_at: datetime) -> TournamentPhase:
    now = timezone.now()
    if now >= closes_at:
        return TournamentPhase.FINISHED
    return TournamentPhase.RUNNING if now >= opens_at else TournamentPhase.SCHEDULED


class PlannedDeal(TypedDict):
    """`difficulty` is null if any will do."""

    variant: str
    difficulty: str | None


class TournamentRules(models.Model):
    """How a tournament is played and ranked. A series passes them on to each of its editions."""

    format = models.CharField(max_length=8, choices=Format)
    rank_by = models.CharField("ranked by", max_length=8, choices=RankBy, blank=True, default="")
    plan = models.JSONField(
        help_text="The variant and difficulty of each deal of a set, or one for all of an arena's."
    )
    strict = models.BooleanField(default=False)
    time_limit_s = models.PositiveIntegerField("seconds per game", null=True, blank=True)

    class Meta:
        abstract = True

    @property
    def is_arena(self) -> bool:
        return self.format == Format.ARENA

    @property
    def deal_count(self) -> int | None:
        """None for an arena, which deals until it closes."""
        return None if self.is_arena else len(self.plan)

    @property
    def last_number(self) -> int:
        return self.deal_count or MAX_ARENA_DEALS

    @property
    def kinds_of_deal(self) -> list[tuple[Variant, Difficulty | None]]:
        """Each combination once, in the order of play."""
        return list(dict.fromkeys(map(self.planned_deal, range(1, len(self.plan) + 1))))

    def planned_deal(self, number: int) -> tuple[Variant, Difficulty | None]:
        planned: PlannedDeal = self.plan[0 if self.is_arena else number - 1]
        difficulty = planned["difficulty"]
        return find_variant(planned["variant"]), Difficulty(difficulty) if difficulty else None


class Series(Organised, TournamentRules):
    """A repeating tournament. Its next edition is made when the one before opens."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    repeat = models.CharField(max_length=8, choices=Repeat)
    time_zone = models.CharField(max_length=64)
    first_day = models.DateField(help_text="It also sets the weekday or the day of the month.")
    local_time = models.TimeField(help_text="When each event opens, in the time zone.")
    length = models.DurationField(help_text="Such as “01:00:00”, or “7 00:00:00” for seven days.")
    stopped = models.BooleanField(default=False)
    last_opens_at = models.DateTimeField(
        null=True, help_text="When the latest event that it has made was due to open."
    )

    class Meta:
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def not_found() -> Refusal:
        return Tournament.not_found()

    @property
    def title(self) -> str:
        return _translated(self.name)


class Tournament(Competition, TournamentRules):
    """A competition whose entrants play its deals in turn, whenever they like in its window."""

    competition_ptr = inherit_id()
    # Unlike a race, it has both times from the start.
    if TYPE_CHECKING:
        opens_at: datetime
        closes_at: datetime

    series = models.ForeignKey(Series, models.PROTECT, null=True, related_name="editions")
    # Cancelling closes it at once, and these keep the times that it had.
    planned_opens_at = models.DateTimeField(null=True)
    planned_closes_at = models.DateTimeField(null=True)

    mode: ClassVar[Mode] = TOURNAMENT
    """That of its games."""

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.id])

    @staticmethod
    def not_found() -> Refusal:
        return Refusal(
            "not_found",
            gettext_noop(
                "There is no such tournament, or it is private and you need an invitation"
            ),
        )

    @classmethod
    def entered_by(cls, player: Player) -> models.QuerySet[Any]:
        return cls.objects.filter(entrants__player=player)

    def players(self) -> models.QuerySet[Player]:
        in_or_out = models.Q(removed=False) | models.Q(player__in=self.removals.values("player"))
        return Player.objects.filter(pk__in=self.entrants.filter(in_or_out).values("player"))

    def entered_ids(self) -> list[str]:
        return list(self.entrants.filter(removed=False).values_list("player_id", flat=True))

    @staticmethod
    def removal_refusal() -> Refusal:
        return Refusal("banned", gettext_noop("The organiser has removed you from this tournament"))

    @property
    def title(self) -> str:
        return super().title if self.part_of_id else _translated(self.name)

    @property
    def planned_window(self) -> Window:
        """When it opens and closes, or was going to before it was cancelled."""
        return Window(
            self.planned_opens_at or self.opens_at, self.planned_closes_at or self.closes_at
        )

    @property
    def phase(self) -> TournamentPhase:
        return phase_now(self.opens_at, self.closes_at)

    def deadline_of_game(self, started_at: datetime, outages: Iterable[Outage] = ()) -> datetime:
        """What to store as a game's deadline. `outages` are in the order of time."""
        if self.time_limit_s is None:
            return self.closes_at
        limit = started_at + timedelta(seconds=self.time_limit_s)
        for outage in outages:
            if started_at < outage.ended_at:
                limit = outage.put_off(limit)
        return min(self.closes_at, limit)


class TournamentDeal(models.Model):
    """A deal that has been drawn. Deals are numbered from 1."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="deals", db_index=False)
    number = models.PositiveSmallIntegerField()
    variant = models.CharField(max_length=16)
    deal = models.BigIntegerField(db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_deal_per_number")
        ]

    def __str__(self) -> str:
        return f"Deal {self.number} of tournament {self.tournament_id}"

    @property
    def setup(self) -> Setup:
        return Setup.from_deal(self.deal, find_variant(self.variant))


class Entrant(models.Model):
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    player = models.ForeignKey(Player, models.PROTECT, related_name="entrants")
    joined_at = models.DateTimeField(default=timezone.now)
    removed = models.BooleanField(
        default=False, help_text="Out of the standings, by a `Removal` or for leaving its club."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entrant_each")
        ]

    def __str__(self) -> str:
        return f"{self.player_id} in tournament {self.tournament_id}"


class TournamentGame(models.Model):
    """An entrant's one attempt at the deal with this number."""

    game = models.OneToOneField(
        Game, models.PROTECT, primary_key=True, related_name="tournament_game"
    )
    entrant = models.ForeignKey(Entrant, models.PROTECT, related_name="games", db_index=False)
    number = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entrant", "number"], name="one_attempt_per_deal")
        ]

    def __str__(self) -> str:
        return f"Tournament game {self.game_id}"


def copy_settings(source: Series | Tournament, target: Series | Tournament) -> None:
    """Copy all that an organiser decides, but the name and the times. It does not save."""
    rules = (field.attname for field in TournamentRules._meta.fields)
    for name in ("organiser_id", "club_id", "admits", "named", "allows_bots", "blind", *rules):
        setattr(target, name, getattr(source, name))


def _translated(name: str) -> str:
    """The names that the site gives its own events are translated."""
    return gettext(name) if name in (WEEKLY_SET, DAILY_ARENA) else name
