from django.db import models

from games.log import Status
from games.modes import MODES, Mode, kind_choices
from games.players.models import Player
from games.races.models import Race
from games.rules import FREECELL, Setup, find_variant
from games.store.models import Game


class Result(models.Model):
    """A projection of one verified log. Only `record_result` creates one."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="result")
    player = models.ForeignKey(Player, models.PROTECT, related_name="results", db_index=False)
    kind = models.CharField(max_length=16, choices=kind_choices)
    deal = models.BigIntegerField(null=True, help_text="Null for a game from a position.")
    variant = models.CharField(max_length=16, default=FREECELL.key, db_default=FREECELL.key)
    day = models.DateField(null=True, help_text="The daily that it counts for.")
    status = models.CharField(
        max_length=16,
        choices=[(status.value, status.title()) for status in Status if status != Status.PLAYING],
    )
    hinted = models.BooleanField()
    paused = models.BooleanField(default=False, db_default=False)
    time_ms = models.BigIntegerField()
    moves = models.PositiveIntegerField()
    score = models.PositiveIntegerField()
    hash = models.CharField(max_length=64)
    finished_at = models.DateTimeField()
    recorded_at = models.DateTimeField(auto_now=True, db_index=True)
    # Copied from the deal's `DealFacts` in the background, so that statistics need no join.
    # The difficulty is null until then, and blank if the deal has none.
    deal_difficulty = models.CharField(max_length=16, null=True)  # noqa: DJ001
    par = models.PositiveSmallIntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["day"]),
            models.Index(fields=["deal", "status", "time_ms"]),
            models.Index(fields=["player", "kind", "finished_at"]),
            # It has every column that a player's statistics read, so they need no row.
            models.Index(
                fields=[
                    *("player", "kind", "variant", "deal_difficulty", "status", "hinted"),
                    *("day", "moves", "time_ms", "par", "finished_at", "deal", "game", "paused"),
                ],
                name="player_statistics",
            ),
            # A typical time reads a player's latest games, and a few on each of their deals.
            models.Index(fields=["player", "variant", "finished_at"], name="latest_in_variant"),
            models.Index(
                fields=["deal", "game"], condition=models.Q(hinted=False), name="unhinted_by_deal"
            ),
            models.Index(
                fields=["finished_at"],
                condition=models.Q(deal_difficulty=None),
                name="unmeasured_results",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player}'s {self.kind} game {self.game_id}"

    @property
    def mode(self) -> Mode:
        return MODES[self.kind]

    @property
    def setup(self) -> Setup:
        if self.deal is None:
            return self.game.setup
        return Setup.from_deal(self.deal, find_variant(self.variant))

    @property
    def won(self) -> bool:
        return self.status == Status.WON

    @property
    def played(self) -> bool:
        return self.moves > 0


class RaceResult(models.Model):
    """A projection of a finished race's verified logs, cut off at its time limit."""

    race = models.OneToOneField(Race, models.CASCADE, primary_key=True, related_name="result")
    ended_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Result of race {self.race_id}"


class Finish(models.Model):
    """One racer's part of a `RaceResult`. In a daily race, the game may have continued later."""

    result = models.ForeignKey(RaceResult, models.CASCADE, related_name="finishes")
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="finish")
    won = models.BooleanField()
    played = models.BooleanField(help_text="Whether any move was made, even if undone.")
    time_ms = models.BigIntegerField()
    moves = models.PositiveIntegerField()
    score = models.PositiveIntegerField()
    progress = models.JSONField(help_text="Cards home over time, as pairs of ms and count.")

    def __str__(self) -> str:
        return f"Finish of game {self.game_id}"
