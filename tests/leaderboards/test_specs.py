from dataclasses import replace
from datetime import date

import pytest

from games.modes import Scope
from games.rules import FREECELL, Setup
from leaderboards.boards import specs
from leaderboards.boards.specs import Period, Span, Streak
from leaderboards.scoring.orders import Order

DAY = date(2027, 2, 3)
STORED_KEYS = {
    specs.daily(DAY, Order.TIME): "daily/2027-02-03/time",
    specs.monthly(DAY): "season/2027-02",
    specs.solo(Period.TODAY, DAY, Order.SCORE): "solo/today/2027-02-03/score",
    specs.solo(Period.WEEK, DAY, Order.TIME): "solo/week/2027-02-01/time",
    specs.solo(Period.ALL, DAY, Order.TIME): "solo/all/time",
    specs.deal(Setup.from_deal(617), Order.SCORE): "practice/617/score",
    specs.streaks(Streak.DAILY, Span.CURRENT): "daily/streak/current",
    specs.streaks(Streak.SOLO, Span.LONGEST): "solo/streak/longest",
    specs.RATINGS: "race/rating",
}


@pytest.mark.parametrize(("spec", "key"), STORED_KEYS.items(), ids=STORED_KEYS.values())
def test_a_leaderboard_keeps_the_key_that_databases_hold(spec, key):
    assert spec.key == key
    assert replace(spec, variant=replace(FREECELL, key="other")).key == f"{key}/other"


def test_every_scope_is_covered():
    assert {spec.scope for spec in STORED_KEYS} == set(Scope)
