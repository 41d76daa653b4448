"""A made-up site whose players' true skills are known.

`python -m tests.support.skill_simulation` prints the figures for many seeds. The noise is assumed,
not measured: two thirds of players are within a factor of 1.5 of the middle one, of deals within
1.4, and of one player's games within 1.3. The solver's levels correlate with hardness at 0.5.
"""

from bisect import bisect
from collections import defaultdict
from math import exp, inf
from random import Random
from statistics import NormalDist, correlation, fmean, median
from typing import NamedTuple

from games.solver import Difficulty
from leaderboards.scoring import typical_times
from leaderboards.scoring.tournaments import shared_ranks
from leaderboards.scoring.typical_times import TimedGame

SKILL_SD, DEAL_SD, LUCK_SD = 0.4, 0.35, 0.25
INTERRUPTED, THROWN, SOLO = 0.04, 0.02, 0.25
LEVELS = [NormalDist().inv_cdf(share) for share in (0.3, 0.7, 0.9)]


class Correlations(NamedTuple):
    typical_time: float
    median_of_wins: float
    median_with_losses_last: float


def simulate(seed, players=60, games=20):
    """Each joins in the first month, plays on some days, and is measured at their last game."""
    chance = Random(seed)
    skills = {f"p{number}": chance.gauss(0, SKILL_SD) for number in range(players)}
    habits = {one: (chance.randrange(30), chance.uniform(0.3, 0.9)) for one in skills}
    by_player, by_deal, estimates = defaultdict(list), defaultdict(list), {}
    day = 0
    while len(estimates) < players:
        daily = _new_deal(chance)
        for one, (joined, keenness) in habits.items():
            if day >= joined and chance.random() < keenness:
                deal = _new_deal(chance) if chance.random() < SOLO else daily
                game = _play(chance, one, skills[one], *deal)
                by_player[one].append(game)
                by_deal[game.deal].insert(chance.randint(0, len(by_deal[game.deal])), game)
        for one, own in by_player.items():
            if len(own) == games and one not in estimates:
                estimates[one] = _estimates(own, by_player, by_deal)
        day += 1
    truth = _ranks([skills[one] for one in estimates])
    columns = zip(*estimates.values(), strict=True)
    return Correlations(*(correlation(truth, _ranks(column)) for column in columns))


def _new_deal(chance):
    hardness = chance.gauss(0, 1)
    to_the_solver = 0.5 * hardness + 0.75**0.5 * chance.gauss(0, 1)
    return chance.getrandbits(48), DEAL_SD * hardness, [*Difficulty][bisect(LEVELS, to_the_solver)]


def _play(chance, player, skill, deal, hardness, level):
    """Slow players lose more often, and everyone does on hard deals: about one game in ten."""
    time_ms = 240_000 * exp(skill + hardness + chance.gauss(0, LUCK_SD))
    if chance.random() < INTERRUPTED:
        time_ms *= chance.uniform(2, 10)
    lost = chance.random() < THROWN + 1 / (1 + exp(2.8 - 2 * (skill + hardness)))
    return TimedGame(player, deal, level, not lost, round(time_ms))


def _estimates(own, by_player, by_deal):
    """The estimator gets no more of the others' games than the site would read for it."""
    shared = [
        other
        for game in own
        if game.won
        for other in [one for one in by_deal[game.deal] if one is not game][
            : typical_times.WITNESSES_PER_DEAL
        ]
    ]
    followed = [
        game
        for witness in typical_times.witnesses_to_follow(shared)
        for game in by_player[witness][-typical_times.GAMES_PER_WITNESS :]
    ]
    return (
        typical_times.typical_time_ms(own, {*shared, *followed}),
        median(game.time_ms for game in own if game.won),
        median(game.time_ms if game.won else inf for game in own),
    )


def _ranks(values):
    ordered = sorted(values)
    rank_of = dict(zip(ordered, shared_ranks(ordered), strict=True))
    return [rank_of[value] for value in values]


if __name__ == "__main__":
    for players in (12, 60, 300):
        runs = [simulate(seed, players) for seed in range(100, 100 + 3000 // max(60, players))]
        print(f"{players} players, {len(runs)} seeds")
        for name, column in zip(Correlations._fields, zip(*runs, strict=True), strict=True):
            beaten = sum(run.typical_time > one for run, one in zip(runs, column, strict=True))
            print(f"  {name}: mean {fmean(column):.3f}, least {min(column):.3f}, beaten {beaten}")
