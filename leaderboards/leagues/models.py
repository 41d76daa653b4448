from functools import cached_property

import orjson
from django.db import models

from games.leagues.models import League, Round
from games.players.models import Player
from leaderboards.scoring.leagues import Cell


class LeagueRow(models.Model):
    """A player's row in a league's table, or in its net table. It is a projection."""

    league = models.ForeignKey(League, models.CASCADE, related_name="rows", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="league_rows")
    net = models.BooleanField()
    division = models.PositiveSmallIntegerField()
    rank = models.PositiveIntegerField(help_text="Within the division.")
    points = models.PositiveIntegerField()
    movement = models.IntegerField(null=True)
    cells_json = models.TextField(help_text="Text, so that rows can be compared without parsing.")

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(
                fields=["league", "net", "division", "rank", "player"], name="league_order"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player_id} is {self.rank} in league {self.league_id}"

    @cached_property
    def cells(self) -> dict[int, Cell]:
        """By the round's number."""
        return {cell[0]: Cell(*cell) for cell in orjson.loads(self.cells_json)}


class LeagueSummary(models.Model):
    """What goes with a league's rows. It is a projection."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="summary")
    version = models.PositiveIntegerField(default=0, help_text="It grows when a row changes.")
    held = models.BooleanField(default=False, help_text="A win waits for review.")
    most_improved = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    improved_from_ms = models.PositiveIntegerField(null=True)
    improved_to_ms = models.PositiveIntegerField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Summary of league {self.league_id}"


class Handicap(models.Model):
    """A player's typical time as it stood when a round opened.

    It is no projection. Once a round is played on it, a later ruling on some other game must not
    change that round's places.
    """

    round = models.ForeignKey(Round, models.CASCADE, related_name="handicaps", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="handicaps")
    time_ms = models.PositiveIntegerField(null=True, help_text="None if they had too few games.")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["round", "player"], name="one_handicap_each")
        ]

    def __str__(self) -> str:
        return f"Handicap of {self.player_id} in round {self.round_id}"


class Estimate(models.Model):
    """A member's typical time when the league was made or when they joined, for its organisers."""

    league = models.ForeignKey(League, models.CASCADE, related_name="estimates", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="league_estimates")
    time_ms = models.PositiveIntegerField(null=True, help_text="None if they had too few games.")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["league", "player"], name="one_estimate_each")
        ]

    def __str__(self) -> str:
        return f"Estimate of {self.player_id} for league {self.league_id}"
