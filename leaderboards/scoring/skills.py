"""Ratings, by openskill's Plackett-Luce model with its own defaults.

The library's version is pinned, because its results differ between versions.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

PROVISIONAL_RACES = 10
POINTS_PER_UNIT = 60

_model = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _model.mu
    sigma: float = _model.sigma
    races: int = 0

    @property
    def points(self) -> int:
        """The rating that players see. A new player has 1500."""
        return round(self.mu * POINTS_PER_UNIT)

    @property
    def provisional(self) -> bool:
        return self.races < PROVISIONAL_RACES


class _Racer(NamedTuple):
    place: int
    skill: Skill


def after_race(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Racers who tie get the average of what they would have got in each place of the tie.

    The library is never given a tie, because it rates a tied racer below one who finished behind.
    """
    racers = [_Racer(*racer) for racer in zip(places, skills, strict=True)]
    # With the strongest first, no order within a tie can do worse than the place after the tie.
    order = sorted(racers, key=lambda racer: (racer.place, -racer.skill.mu, racer.skill))
    untied, outcomes = _rate(order), defaultdict(list)
    start = 0
    for size in Counter(racer.place for racer in order).values():
        end = start + size
        for first in range(start, end):
            rotated = [*order[:start], *order[first:end], *order[start:first], *order[end:]]
            rated = untied if first == start else _rate(rotated)
            for racer, outcome in zip(rotated[start:end], rated[start:end], strict=True):
                outcomes[racer].append(outcome)
        start = end
    return [
        Skill(
            fmean(outcome.mu for outcome in outcomes[racer]),
            fmean(outcome.sigma for outcome in outcomes[racer]),
            racer.skill.races + 1,
        )
        for racer in racers
    ]


def _rate(order: Sequence[_Racer]) -> list[PlackettLuceRating]:
    teams = [[_model.rating(racer.skill.mu, racer.skill.sigma)] for racer in order]
    return [rating for [rating] in _model.rate(teams)]
