from datetime import timedelta

import pytest

from games.daily.days import today
from games.jobs.running import do_due_work
from leaderboards.trophies import settling
from leaderboards.trophies.models import Trophy
from leaderboards.trophies.periods import TrophyPeriod
from tests.support.stored import daily, guest
from tests.support.tournaments import RESIGN


@pytest.fixture
def close(time_machine):
    def move_past(period):
        time_machine.move_to(period.deadline() + timedelta(minutes=2))
        do_due_work()

    return move_past


def podium(monthly=False):
    trophies = Trophy.objects.filter(monthly=monthly).order_by("rank")
    return [(one.rank, one.player.username) for one in trophies]


def test_a_day_and_its_month_are_settled_once_with_their_final_ranks(ann, bob, close):
    day, heard = today(), []

    def hear(signal, sender, **named):
        heard.append(named)

    settling.day_settled.connect(hear), settling.month_settled.connect(hear)
    daily(ann), daily(bob, ms_each=2000)
    assert (heard, podium()) == ([], [])
    close(TrophyPeriod(day))
    assert {"day": day} in heard
    close(TrophyPeriod.month_of(day))
    assert sorted(heard, key=list) == [{"day": day}, {"month": day.replace(day=1)}]
    assert list(settling.final_ranks_of_day(day)) == [(ann.id, 1, 2, True), (bob.id, 2, 2, False)]
    assert settling.podium_of_month(day) == [(ann.id, 1, 2, True)]


def test_a_loser_counts_as_somebody_beaten(ann, close):
    daily(ann), daily(guest(), RESIGN)
    close(TrophyPeriod(today()))
    assert podium() == [(1, "Ann")]
