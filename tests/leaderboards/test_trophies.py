import json
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from games.competitions.models import Competition
from games.daily.days import today
from games.jobs.models import Job
from games.jobs.running import do_due_work
from games.tournaments import entering
from leaderboards.moderation.models import Action
from leaderboards.privacy.adopting import adopt
from leaderboards.privacy.erasing import erase
from leaderboards.trophies import settling
from leaderboards.trophies.models import Trophy
from leaderboards.trophies.periods import TrophyPeriod
from tests.support.api import Api, text_of
from tests.support.cases import WIN
from tests.support.clubs import club_of
from tests.support.leaderboards import audit
from tests.support.races import move_to, running
from tests.support.stored import account, daily, finish, guest, known_daily, reverse, rule
from tests.support.tournaments import RESIGN, new_set, play_next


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


def trophies(player):
    return Api().get(f"/players/{player.id}").json()["trophies"]


def test_a_trophy_takes_somebody_beaten_if_only_a_loser(ann, bob, mod, close):
    daily(ann), daily(bob, RESIGN)
    close(TrophyPeriod(today()))
    assert podium() == [(1, "Ann")]
    rule(Action.UNRANK, bob, mod)
    assert podium() == []


def test_they_follow_rulings_after_the_close(ann, mod, close):
    fastest, dealt = daily(ann), known_daily()
    for pace, name in enumerate(["Bob", "Cat", "Dan", "Eve"], 2):
        daily(guest(name), ms_each=1000 * pace)
    close(TrophyPeriod.month_of(dealt.date))
    assert podium() == podium(monthly=True) == [(1, "Ann"), (2, "Bob"), (3, "Cat")]
    strike = rule(Action.STRIKE, fastest, mod)
    assert podium() == podium(monthly=True) == [(1, "Bob"), (2, "Cat"), (3, "Dan")]
    assert "Trophies" not in Client().get("/players/Ann").text
    reverse(strike, mod)
    won = trophies(ann)
    assert (won["daily"], won["season"], won["event"]) == ([1, 0, 0], [1, 0, 0], [0, 0, 0])
    page = Client().get("/players/Ann").text
    for trophy in won["latest"]:
        assert f'href="{trophy["url"]}"' in page
        assert "Ann" in Client().get(trophy["url"]).text
    rule(Action.VOID, dealt, mod)
    assert podium() == podium(monthly=True) == []


def test_an_audit_and_an_upgrade_restore_them(ann, bob, close):
    daily(ann), daily(bob, ms_each=2000)
    close(TrophyPeriod.month_of(day := today()))
    assert audit() == []
    Trophy.objects.filter(monthly=False).update(player=bob)
    assert f"The trophies of {day} did not match its leaderboard" in audit()
    assert podium() == [(1, "Ann")]
    Trophy.objects.all().delete(), Job.objects.all().delete()
    import_module("leaderboards.trophies.migrations.0002_queue_awards").queue(apps, None)
    do_due_work()
    assert podium() == podium(monthly=True) == [(1, "Ann")]


def test_they_go_to_an_adopting_account_and_a_deletion_moves_nobody_up(ann, bob, close):
    daily(ann), daily(bob, ms_each=2000), daily(guest(), RESIGN)
    close(TrophyPeriod(day := today()))
    adopt(ann.id, (cy := account("Cyd")).id)
    do_due_work()
    assert podium() == [(1, "Cyd"), (2, "Bob")]
    exported = json.loads(text_of(Api(cy).get("/me/data")))["trophies"]
    assert {"day": str(day), "monthly": False, "rank": 1} in exported
    erase(cy)
    do_due_work()
    assert trophies(bob)["daily"] == [0, 1, 0]


def test_an_event_gives_one_only_to_those_who_may_list_it(ann, bob, later):
    private = new_set(ann, club=club_of(ann, bob, private=True), name="Secret cup")
    public, unlisted, walkover = new_set(ann), new_set(ann), new_set(ann)
    Competition.objects.filter(pk=unlisted.pk).update(listed=False)
    for cup in (private, public, unlisted):
        play_next(cup, ann), play_next(cup, bob, RESIGN)
    play_next(walkover, ann), entering.join(walkover, bob)
    later(3700)
    do_due_work()
    assert [one["url"] for one in trophies(ann)["latest"]] == [public.get_absolute_url()]
    assert (trophies(ann)["event"], trophies(bob)["event"]) == ([1, 0, 0], [0, 0, 0])
    assert Api(ann).get("/me").json()["trophies"]["event"] == [2, 0, 0]
    assert "Secret cup" not in Client().get("/players/Ann").text


def test_a_race_gives_none(ann, bob, time_machine, draws):
    race_id, games = running(time_machine, draws, ann, bob, listed=True)
    finish(games[0], WIN), finish(games[1], RESIGN)
    move_to(time_machine, race_id, 700)
    do_due_work()
    assert (ann.placings.get().rank, trophies(ann)["latest"]) == (1, [])
