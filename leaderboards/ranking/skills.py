"""Ratings, by openskill's Plackett-Luce model with its own defaults."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_RACES = 10
_POINTS_A_UNIT = 60

_model = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _model.mu
    sigma: float = _model.sigma
    races: int = 0

    @property
    def points(self) -> int:
        """1500 for a newcomer."""
        return round(self.mu * _POINTS_A_UNIT)

    @property
    def provisional(self) -> bool:
        return self.races < PROVISIONAL_RACES


def after_race(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    teams = [[_model.rating(skill.mu, skill.sigma)] for skill in skills]
    rated = _model.rate(teams, ranks=list(places))
    return [
        Skill(new.mu, new.sigma, old.races + 1) for old, [new] in zip(skills, rated, strict=True)
    ]
