"""The rating model, and above all its ties."""

from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from leaderboards.scoring.skills import Skill, after_race

# Few enough that a race often has racers of equal skill.
SKILLS = [Skill(), Skill(10, 2, 40), Skill(25, 4, 12), Skill(45, 1.5, 90)]


def points(places):
    return [skill.points for skill in after_race([Skill()] * len(places), places)]


def test_a_race_without_ties_keeps_its_released_ratings():
    assert points([1, 2]) == [1658, 1342]
    assert points([1, 2, 3, 4, 5, 6]) == [1652, 1616, 1570, 1509, 1418, 1235]


def test_a_tie_earns_the_average_of_the_places_that_it_covers():
    assert points([1, 2, 2, 2, 5, 6]) == [1652, 1565, 1565, 1565, 1418, 1235]
    assert points([1, 1]) == [1500, 1500]


def test_in_a_draw_the_weaker_racer_gains_from_the_stronger():
    weaker, stronger = after_race([Skill(20), Skill(30)], [1, 1])
    assert 20 < weaker.mu < stronger.mu < 30


@settings(max_examples=200)
@given(st.lists(st.tuples(st.sampled_from(SKILLS), st.integers(1, 5)), min_size=2, max_size=10))
def test_among_equals_a_better_place_earns_more_and_the_same_place_the_same(racers):
    skills, places = zip(*racers, strict=True)
    rated = sorted(zip(places, skills, after_race(skills, places), strict=True))
    for (place, before, after), (other_place, other_before, other_after) in combinations(rated, 2):
        if before == other_before:
            assert after == other_after if place == other_place else after.mu > other_after.mu


@given(st.lists(st.integers(1, 5), min_size=2, max_size=10))
def test_a_race_of_newcomers_creates_no_points(places):
    assert abs(sum(points(places)) - 1500 * len(places)) <= len(places) / 2
