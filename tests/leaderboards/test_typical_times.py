"""The estimator by itself."""

import pytest

from leaderboards.scoring.typical_times import TimedGame, typical_time_ms
from tests.support.skill_simulation import simulate

USUAL = [90, 110, 100, 120, 85, 105, 95, 100, 115, 88]


def games(seconds, player="own", first_deal=0, difficulty=None):
    """None is a game given up at once."""
    return [
        TimedGame(player, deal, difficulty, each is not None, 1000 * (each or 0))
        for deal, each in enumerate(seconds, first_deal)
    ]


def typical_s(seconds, witnesses=(), **more):
    return typical_time_ms(games(seconds, **more), witnesses) / 1000


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_it_ranks_known_skills_better_than_the_plain_median(seed):
    found = simulate(seed)
    assert found.typical_time >= 0.9
    assert found.typical_time > max(found.median_of_wins, found.median_with_losses_last)


def test_it_takes_five_games_and_a_win():
    assert typical_time_ms(games([100] * 4), []) is None
    assert typical_time_ms(games([None] * 9), []) is None
    assert typical_s([100] * 5) == 100


@pytest.mark.parametrize("bad_game", [3000, None])
def test_one_slow_or_thrown_game_costs_a_little(bad_game):
    assert 1.02 < typical_s([*USUAL, bad_game]) / typical_s(USUAL) < 1.05


def test_giving_up_a_slow_game_does_not_pay():
    assert typical_s([*USUAL, None]) > typical_s([*USUAL, 3000])


def test_deals_that_slowed_others_down_count_as_hard():
    others = [game for name in "abc" for game in games([100] * 5 + [400] * 5, name)]
    assert typical_s([400] * 5, others, first_deal=5) < 260
    assert typical_s([100] * 5, others) > 150


def test_a_slow_opponent_does_not_make_a_deal_hard():
    others = games([400] * 20, "slow") + games([50] * 20, "fast", first_deal=20)
    assert typical_s([100] * 5, others) == pytest.approx(100, rel=0.15)


def test_the_solver_stands_in_where_nobody_else_has_played():
    levels = ["very_hard", "hard", "medium", "easy"]
    times = [typical_s(USUAL, difficulty=level) for level in levels]
    assert times == sorted(set(times))
