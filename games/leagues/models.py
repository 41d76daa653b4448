from datetime import datetime
from typing import TYPE_CHECKING, Any

from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext

from games.clubs.models import Club
from games.competitions.models import Competition, inherit_id
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from games.tournaments.models import Entrant, Tournament, TournamentPhase, phase_now

ROUND_NAME = gettext_noop("Round %(number)d of %(count)d")


class League(Competition):
    """It has no games of its own. Its window spans its rounds, which hold the rules of play."""

    competition_ptr = inherit_id()
    if TYPE_CHECKING:
        opens_at: datetime
        closes_at: datetime
        club: Club

    counted = models.PositiveSmallIntegerField(help_text="How many of a player's rounds count.")
    round_length = models.DurationField()
    time_zone = models.CharField(max_length=64)
    divisions = models.PositiveSmallIntegerField(default=1, help_text="The top one has number 1.")
    handicaps = models.BooleanField(default=False)
    previous = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="next_seasons", help_text="Its last season."
    )

    class Meta:
        default_permissions = ()

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.id])

    @staticmethod
    def not_found() -> Refusal:
        return Refusal(
            "not_found",
            gettext_noop("There is no such league, or it is private and you need an invitation"),
        )

    @property
    def has_referees(self) -> bool:
        """Each of its rounds has."""
        return False

    @classmethod
    def entered_by(cls, player: Player) -> models.QuerySet[Any]:
        return cls.objects.filter(pk__in=Tournament.entered_by(player).values("part_of"))

    def players(self) -> models.QuerySet[Player]:
        entrants = Entrant.objects.filter(tournament__part_of=self, removed=False)
        return Player.objects.filter(pk__in=entrants.values("player"))

    def entered_ids(self) -> list[str]:
        return list(self.players().values_list("pk", flat=True))

    def title_of(self, part: Competition) -> str:
        return next(f"{self.name} · {one.title}" for one in self.schedule if one.pk == part.pk)

    @property
    def phase(self) -> TournamentPhase:
        return phase_now(self.opens_at, self.closes_at)

    @cached_property
    def schedule(self) -> "list[Round]":
        """All of its rounds in order, the cancelled ones too."""
        return list(self.rounds.select_related("tournament").order_by("number"))

    @property
    def opened_rounds(self) -> "list[Round]":
        """Without the cancelled ones."""
        return [one for one in self.schedule if one.has_opened and not one.tournament.cancelled]

    @property
    def open_round(self) -> "Round | None":
        """The first, since an outage can make two overlap."""
        return self._first_in(TournamentPhase.RUNNING)

    @property
    def next_round(self) -> "Round | None":
        return self._first_in(TournamentPhase.SCHEDULED)

    def _first_in(self, phase: TournamentPhase) -> "Round | None":
        return next((one for one in self.schedule if one.tournament.phase is phase), None)


class Round(models.Model):
    tournament = models.OneToOneField(
        Tournament, models.PROTECT, primary_key=True, related_name="league_round"
    )
    league = models.ForeignKey(League, models.PROTECT, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    reminded = models.BooleanField(default=False, help_text="An organiser has sent its reminder.")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["league", "number"], name="one_round_each")]

    def __str__(self) -> str:
        return f"Round {self.number} of league {self.league_id}"

    @property
    def title(self) -> str:
        return gettext(ROUND_NAME) % {"number": self.number, "count": len(self.league.schedule)}

    @property
    def has_opened(self) -> bool:
        return self.tournament.phase is not TournamentPhase.SCHEDULED


class Assignment(models.Model):
    """A player's division. Whoever has none plays in the lowest."""

    league = models.ForeignKey(League, models.CASCADE, related_name="assignments", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="league_assignments")
    division = models.PositiveSmallIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["league", "player"], name="one_division_each")
        ]

    def __str__(self) -> str:
        return f"{self.player_id} in division {self.division} of league {self.league_id}"


class Override(models.Model):
    """A time that an organiser has put in the place of a player's typical time."""

    first_round = models.ForeignKey(Round, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="handicap_overrides")
    time_ms = models.PositiveIntegerField(null=True, help_text="None ends an earlier override.")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["first_round", "player"], name="one_override_each")
        ]

    def __str__(self) -> str:
        return f"Handicap of {self.player_id} from round {self.first_round_id}"


class Departure(models.Model):
    """A player who left the club before the league was over, and so is not in its table."""

    league = models.ForeignKey(League, models.CASCADE, related_name="departures", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["league", "player"], name="one_departure_each")
        ]

    def __str__(self) -> str:
        return f"{self.player_id} has left league {self.league_id}"
