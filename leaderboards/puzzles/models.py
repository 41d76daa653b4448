from django.db import models

from games.players.models import Player
from games.puzzles.models import Puzzle, Try
from leaderboards.scoring.puzzle_skills import PuzzleSkill


class PuzzleResult(models.Model):
    """A projection of a first try's verified log, with the two ratings that it led to."""

    first_try = models.OneToOneField(Try, models.CASCADE, primary_key=True, related_name="result")
    player = models.ForeignKey(
        Player, models.PROTECT, related_name="puzzle_results", db_index=False
    )
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="results", db_index=False)
    solved = models.BooleanField()
    decided_at = models.DateTimeField(db_index=True)
    tries = models.PositiveIntegerField(
        default=0, help_text="The player's, with this one. Zero until it is rated."
    )
    change = models.SmallIntegerField(default=0, help_text="In the player's points.")
    mu = models.FloatField(default=0)
    sigma = models.FloatField(default=0)
    puzzle_mu = models.FloatField(default=0)
    puzzle_sigma = models.FloatField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["player", "decided_at"], name="player_puzzle_results"),
            models.Index(fields=["puzzle", "decided_at"], name="results_of_puzzle"),
        ]

    def __str__(self) -> str:
        return f"Result of try {self.first_try_id}"

    @property
    def skill(self) -> PuzzleSkill:
        return PuzzleSkill(self.mu, self.sigma, self.tries)

    @property
    def puzzle_skill(self) -> PuzzleSkill:
        return PuzzleSkill(self.puzzle_mu, self.puzzle_sigma)
