"""Puzzle ratings: a first try is a match between the player and the puzzle."""

from typing import NamedTuple

from openskill.models import PlackettLuce

from leaderboards.scoring.skills import POINTS_PER_UNIT

PROVISIONAL_TRIES = 10

# A try says less than a race, so ratings start surer than the library's and move in smaller steps.
# `tau` keeps a veteran's rating moving.
_model = PlackettLuce(sigma=5, beta=2.5, tau=0.2)
_NEW_PUZZLE_SIGMA = 3


class PuzzleSkill(NamedTuple):
    mu: float = _model.mu
    sigma: float = _model.sigma
    tries: int = 0

    @property
    def points(self) -> int:
        """On the scale of race ratings. A new player has 1500."""
        return round(self.mu * POINTS_PER_UNIT)

    @property
    def provisional(self) -> bool:
        return self.tries < PROVISIONAL_TRIES


def new_puzzle(difficulty: int) -> PuzzleSkill:
    return PuzzleSkill(difficulty / POINTS_PER_UNIT, _NEW_PUZZLE_SIGMA)


def after_try(
    player: PuzzleSkill, puzzle: PuzzleSkill, *, solved: bool
) -> tuple[PuzzleSkill, PuzzleSkill]:
    sides = player, puzzle
    teams = [[_model.rating(side.mu, side.sigma)] for side in sides]
    rated = _model.rate(teams, ranks=[0, 1] if solved else [1, 0])
    new_player_skill, new_puzzle_skill = (
        PuzzleSkill(rating.mu, rating.sigma, side.tries + 1)
        for [rating], side in zip(rated, sides, strict=True)
    )
    return new_player_skill, new_puzzle_skill
