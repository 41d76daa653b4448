from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext

from games import log
from games.competitions.models import Competition, inherit_id
from games.modes import DAILY, RACE, Mode
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from games.rules import FREECELL, Variant, find_variant
from games.store.models import Game

MIN_RACERS = 2
MAX_RACERS = 200
DEFAULT_LIMIT_S = 600
LIMITS_S = range(5, 3601)
# A move that comes without its time, or long after an outage, is timed when it arrives.
MAX_RATED_OUTAGE_MS = 10_000


class CalledOff(models.TextChoices):
    OUTAGE = "outage"
    TOO_FEW = "too_few"


class UnratedBecause(models.TextChoices):
    OUTAGE_TIMING = "outage_timing"
    LONG_OUTAGE = "long_outage"


class Race(Competition):
    """A room and its one race. Its organiser is the room's host, and `RaceState` has its phase."""

    competition_ptr = inherit_id()
    public = models.BooleanField(
        default=False, help_text="A public race starts automatically and is rated."
    )
    deal = models.BigIntegerField(null=True, help_text="None for a daily race.")
    variant = models.CharField(max_length=16, default=FREECELL.key, db_default=FREECELL.key)
    # A `Difficulty`'s value, if the host chose one.
    difficulty = models.CharField(max_length=16, blank=True, default="", db_default="")
    limit_s = models.PositiveIntegerField(default=DEFAULT_LIMIT_S)
    by_site = models.BooleanField(
        default=False, db_default=False, help_text="One of the site's own races on the daily."
    )
    host_plays = models.BooleanField(
        default=True, db_default=True, help_text="If not, the host has no row among the racers."
    )
    host_seen_at = models.DateTimeField(null=True, help_text="Only for a host who does not play.")
    scheduled_at = models.DateTimeField(
        null=True, help_text="When it starts by itself. `starts_at` is set with the countdown."
    )
    starts_at = models.DateTimeField(null=True, db_index=True)
    dealt = models.BooleanField(default=False)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    called_off = models.CharField(max_length=16, choices=CalledOff, blank=True, default="")
    outage_ms = models.PositiveIntegerField(
        default=0, help_text="For how much of the race no server could take moves."
    )
    decided_in_outage = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Its order rests on a time that a racer's own clock gave.",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["public"],
                condition=models.Q(public=True, starts_at=None),
                name="one_public_lobby",
            ),
            models.UniqueConstraint(
                fields=["scheduled_at"], condition=models.Q(by_site=True), name="one_site_race"
            ),
        ]
        indexes = [
            models.Index(fields=["starts_at"], condition=models.Q(dealt=False), name="undealt"),
            models.Index(
                fields=["scheduled_at"], condition=models.Q(starts_at=None), name="lobbies"
            ),
        ]

    def __str__(self) -> str:
        return f"Race {self.id}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        """The competition's window, and whether it is cancelled, follow from the race's fields."""
        self.opens_at = self.starts_at or self.scheduled_at
        self.closes_at = self.starts_at and self.starts_at + timedelta(seconds=self.limit_s)
        self.cancelled = bool(self.called_off)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("race", args=[self.id])

    @staticmethod
    def not_found() -> Refusal:
        return Refusal(
            "not_found",
            gettext_noop("There is no such race, or it is for a private club's members"),
        )

    @classmethod
    def entered_by(cls, player: Player) -> models.QuerySet[Any]:
        return cls.objects.filter(racers__player=player)

    def players(self) -> models.QuerySet[Player]:
        return Player.objects.filter(pk__in=self.games.values("player"))

    def entered_ids(self) -> list[str]:
        return list(self.racers.filter(left_club=False).values_list("player_id", flat=True))

    def is_only_hosted_by(self, player: Player) -> bool:
        """Whether they are its host, and do not play."""
        return self.organiser_id == player.id and not self.host_plays

    def hand_to(self, racer: "Racer | None") -> None:
        """Make a racer the host. It does not save."""
        self.organiser, self.host_plays = racer.player if racer else None, True

    @property
    def is_planned(self) -> bool:
        return self.scheduled_at is not None

    @staticmethod
    def removal_refusal() -> Refusal:
        return Refusal(
            "not_allowed", gettext_noop("The host has removed you from this room — you can watch")
        )

    @property
    def title(self) -> str:
        if self.name or self.part_of_id:
            return super().title
        if self.daily:
            return gettext("Daily race")
        return gettext("Public race") if self.public else gettext("Friendly race")

    @property
    def has_referees(self) -> bool:
        """A room's host may be one of the racers, and may have become the host by chance."""
        return self.club_id is not None

    @property
    def card_rules(self) -> Variant:
        return find_variant(self.variant)

    @property
    def limit_minutes(self) -> float:
        return self.limit_s / 60

    @property
    def daily(self) -> bool:
        return self.deal is None

    @property
    def mode(self) -> Mode:
        """The mode of its games."""
        return DAILY if self.daily else RACE

    @property
    def rated(self) -> bool:
        return self.public and not (self.called_off or self.unrated_because)

    @property
    def unrated_because(self) -> UnratedBecause | None:
        """Why a public race that was not called off changes no rating."""
        if not self.public or self.called_off:
            return None
        if self.decided_in_outage:
            return UnratedBecause.OUTAGE_TIMING
        return UnratedBecause.LONG_OUTAGE if self.outage_ms > MAX_RATED_OUTAGE_MS else None

    @property
    def countdown(self) -> timedelta:
        if self.public:
            return timedelta(seconds=settings.FREECELL_PUBLIC_RACE_COUNTDOWN)
        return timedelta(seconds=settings.FREECELL_RACE_COUNTDOWN)

    @property
    def countdown_due_at(self) -> datetime | None:
        """When a scheduled race that is still in its lobby begins its countdown."""
        if self.starts_at is None and self.scheduled_at is not None:
            return self.scheduled_at - self.countdown
        return None


class Racer(models.Model):
    """A player in a room. Once the race has started, only those with a game remain."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="racers", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    ready = models.BooleanField(help_text="Always true, except in a daily race.")
    autoplay = models.BooleanField(default=True)
    seen_at = models.DateTimeField()
    disconnected = models.BooleanField(default=False, help_text="Their page closed at `seen_at`.")
    joined_by_api = models.BooleanField(default=False)
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="racer")
    left_club = models.BooleanField(
        default=False, help_text="They lost their membership in mid-race, and so get no place."
    )
    rated = models.BooleanField(
        default=False,
        help_text="The race is public, and the player had an account when it started.",
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "player"], name="one_seat_each")]

    def __str__(self) -> str:
        return f"{self.player} in race {self.race_id}"

    @property
    def playing(self) -> bool:
        return self.game is not None and not self.game.snapshot.ended

    @property
    def yet_to_move(self) -> bool:
        """Their game has been dealt, and has no event since."""
        return self.game is not None and self.game.snapshot.seq == 0

    @cached_property
    def first_state(self) -> log.GameState:
        """Their game as it was dealt."""
        assert self.game is not None
        return log.start(self.game.id, self.game.setup, autoplay=self.autoplay)


class ComputerRace(models.Model):
    """The rivals of one game against the computer. They are stored, since the solver can change."""

    game = models.OneToOneField(
        Game, models.CASCADE, primary_key=True, related_name="computer_race"
    )
    progress = models.JSONField(help_text="For each rival: pairs of a time in ms and cards home.")

    def __str__(self) -> str:
        return f"Computer rivals of {self.game_id}"
