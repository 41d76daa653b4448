"""How long a player would take on an average deal, from their games and those of others.

A time is the product of the player's pace, the deal's hardness and luck, so all the sums here are
of logarithms. A deal's hardness comes from *witnesses*: others who played it, each measured
against their own pace on other deals.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import exp, log, sqrt
from statistics import fmean, median
from typing import NamedTuple

from games.solver import Difficulty

FEWEST_GAMES = 5
RECENT_GAMES = 30
WITNESSES_PER_DEAL = 5
FOLLOWED_WITNESSES = 6
"""Of so many witnesses, the games on other deals are read too."""
GAMES_PER_WITNESS = 40

# These are assumed, since the solver's effort has not been measured against people's times. Over
# the levels' shares of all deals, they average nearly 0.
_SOLVERS_HARDNESS: dict[str | None, float] = {
    Difficulty.EASY: -0.17,
    Difficulty.MEDIUM: 0,
    Difficulty.HARD: 0.15,
    Difficulty.VERY_HARD: 0.3,
}
# In games: the weight of the solver's opinion of a deal, and of the guess that a witness is like
# the others.
_SOLVERS_WEIGHT = 0.8
_CROWDS_WEIGHT = 0.3
# A game that is further than this from what was expected pulls no harder. It is a factor of 1.5.
_MOST_PULL = 0.4
_WITNESSES_LOSS = log(2)
_PASSES = 6


class TimedGame(NamedTuple):
    player_id: str
    deal: int
    difficulty: str | None
    """The solver's, if it has one yet."""
    won: bool
    time_ms: int

    @property
    def log_time(self) -> float:
        return log(max(1, self.time_ms))


def witnesses_to_follow(on_own_deals: Iterable[TimedGame]) -> list[str]:
    """Those who share the most deals with the player."""
    shared = Counter(game.player_id for game in on_own_deals)
    return sorted(shared, key=lambda one: (-shared[one], one))[:FOLLOWED_WITNESSES]


def typical_time_ms(own: Sequence[TimedGame], by_witnesses: Iterable[TimedGame]) -> int | None:
    """None with too few games, or with no win.

    A loss has no time. Instead the wins' time is divided by the square root of the win rate, which
    makes a loss cost about as much as the slowest win can.
    """
    wins = [game for game in own if game.won]
    if len(own) < FEWEST_GAMES or not wins:
        return None
    hardness = _hardness_of_deals(sorted(by_witnesses, key=_in_order))
    times = [win.log_time - hardness.get(win.deal, _by_solver(win)) for win in wins]
    middle = median(times)
    for _ in range(_PASSES):
        middle = _robust_mean(times, middle)
    return round(exp(middle) / sqrt(len(wins) / len(own)))


def _hardness_of_deals(games: Sequence[TimedGame]) -> dict[int, float]:
    """Fits the witnesses' paces and the deals' hardness by turns. The average deal has 0."""
    by_solver = {game.deal: _by_solver(game) for game in games}
    wins = defaultdict(list)
    for game in games:
        if game.won:
            wins[game.player_id].append((game.deal, game.log_time))
    if not wins:
        return {}
    pace = {one: median(time - by_solver[deal] for deal, time in won) for one, won in wins.items()}
    on_deal = defaultdict(list)
    for game in games:
        if game.player_id in pace:
            time = game.log_time if game.won else pace[game.player_id] + _WITNESSES_LOSS
            on_deal[game.deal].append((game.player_id, time))

    hardness = by_solver
    for _ in range(_PASSES):
        crowd = fmean(pace.values())
        for one, won in wins.items():
            times = [time - hardness[deal] for deal, time in won]
            pace[one] = _robust_mean(times, pace[one], crowd, _CROWDS_WEIGHT)
        fitted = {}
        for deal, played in on_deal.items():
            over = [time - pace[one] for one, time in played]
            fitted[deal] = _robust_mean(over, hardness[deal], by_solver[deal], _SOLVERS_WEIGHT)
        hardness = _centred(fitted, by_solver)
    return hardness


def _centred(fitted: Mapping[int, float], by_solver: Mapping[int, float]) -> dict[int, float]:
    """Times tell only how deals differ. How hard they are together is left to the solver."""
    shift = fmean(fitted[deal] - by_solver[deal] for deal in fitted)
    return {deal: hardness - shift for deal, hardness in fitted.items()}


def _robust_mean(
    values: Iterable[float], so_far: float, guess: float = 0, guess_weight: float = 0
) -> float:
    """One step toward Huber's mean, in which a value far from `so_far` weighs less."""
    total, weights = guess * guess_weight, guess_weight
    for value in values:
        distance = abs(value - so_far)
        weight = _MOST_PULL / distance if distance > _MOST_PULL else 1
        total += weight * value
        weights += weight
    return total / weights


def _by_solver(game: TimedGame) -> float:
    return _SOLVERS_HARDNESS.get(game.difficulty, 0)


def _in_order(game: TimedGame) -> tuple[int, str, int]:
    """So that the rounding does not depend on the order in which a database returns rows."""
    return game.deal, game.player_id, game.time_ms
