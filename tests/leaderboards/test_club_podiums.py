from datetime import timedelta

from django.test import Client

from games.clubs.organising import edit_club
from games.jobs.running import do_due_work
from leaderboards.moderation.models import Action
from tests.support.clubs import club_of
from tests.support.news import news_of
from tests.support.stored import daily, guest, known_daily, rule


def test_a_club_hears_its_own_podium_once_when_the_last_attempt_has_expired(
    ann, bob, mod, time_machine
):
    club, idle = club_of(ann, bob, cheat := guest("Cheat"), name="Owls"), club_of(mod)
    for each, owner in [(club, ann), (idle, mod)]:
        edit_club(each, owner, webhook="https://discord.com/api/webhooks/1/a")
    daily(guest("Outsider"), ms_each=500)
    rule(Action.STRIKE, daily(cheat, ms_each=600), mod)
    times = [daily(ann, ms_each=2000).result.time_ms, daily(bob, ms_each=1000).result.time_ms]
    ended = known_daily()

    time_machine.move_to(ended.deadline - timedelta(minutes=1))
    do_due_work()
    assert not news_of(club)
    time_machine.move_to(ended.deadline + timedelta(minutes=2))
    do_due_work()
    do_due_work()
    slow, fast = (f"{ms // 60_000}:{ms // 1000 % 60:02}" for ms in times)
    [news] = news_of(club)
    assert news.splitlines()[1:] == [
        f"1. Bob, {fast}",
        f"2. Ann, {slow}",
    ]
    assert not news_of(idle)
    bob.change(username="Robert")
    assert "1. Robert" in news_of(club)[0]


def test_a_clubs_page_shows_its_own_leaders(ann):
    club = club_of(ann)
    daily(guest("Outsider"), ms_each=500)
    daily(ann)
    page = Client().get(f"/clubs/{club.id}")
    assert "Outsider" not in page.text
    for name in ("daily_leaders", "month_leaders"):
        assert [(row.rank, row.result.player) for row in page.context[name]] == [(1, ann)]
