import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.clubs import membership
from games.jobs.running import do_due_work
from games.leagues.models import League
from games.leagues.players import divisions_of, overrides_in
from tests.support.clubs import club_of
from tests.support.leagues import close_round, new_league, play_round, round_of
from tests.support.stored import guest
from tests.support.tournaments import RESIGN

FORM = {"name": "Winter", "rounds": 10, "counted": 8, "days": 7, "deals": 3, "divisions": 1}
FORM |= {"variants": "freecell", "time_zone": "Europe/Berlin"}


@pytest.fixture
def club(ann, bob, client):
    client.force_login(ann)
    return club_of(ann, bob)


def test_the_form_makes_ten_weeks_of_which_eight_count(club, client):
    shown = client.get(f"/leagues/new?club={club.id}").context["form"]
    assert [shown[name].value() for name in ("rounds", "counted", "days")] == [10, 8, 7]
    answer = client.post(f"/leagues/new?club={club.id}", FORM, follow=True)
    assert "10 rounds, the best 8 count" in answer.text
    assert len(round_of(League.objects.get(), 10).plan) == 3
    assert "Winter" in client.get(f"/clubs/{club.id}").text
    assert "Winter" in client.get("/leagues").text


def test_a_refused_form_keeps_what_was_typed(club, client):
    answer = client.post(f"/leagues/new?club={club.id}", FORM | {"rounds": 6, "name": "<Mine>"})
    assert answer.status_code == 400
    assert "from 1 to 6" in answer.text
    assert 'value="&lt;Mine&gt;"' in answer.text


def test_the_page_marks_dropped_rounds_and_movement_and_names_the_champion(
    ann, bob, club, client, time_machine
):
    league = new_league(ann, club, rounds=3, counted=2)
    assert "Play this round" in client.get(f"/leagues/{league.id}").text
    play_round(league, 1, ann, bob)
    for number in (1, 2):
        close_round(time_machine, league, number)
        client.force_login(ann)
        play_round(league, number + 1, bob, ann)
    page = client.get(f"/leagues/{league.id}").text
    assert re.findall(r"<s>(\d+)</s>|(up by \d|down by \d)", page) == [
        ("20", ""),
        ("", "down by 1"),
        ("20", ""),
    ]
    close_round(time_machine, league, 3)
    client.force_login(ann)
    assert re.search(r'id="champion".*Bob', client.get(f"/leagues/{league.id}").text)
    assert 'value="Winter league 2"' in client.get(f"/leagues/{league.id}/next").text
    client.post(f"/leagues/{league.id}/next", {"name": "Again", "time_zone": "UTC"})
    assert League.objects.get(previous=league).name == "Again"


def test_a_pages_queries_do_not_grow_with_its_rounds_or_players(ann, club, client):
    def queries(league):
        with CaptureQueriesContext(connection) as made:
            assert client.get(f"/leagues/{league.id}").status_code == 200
        return len(made)

    small, large = new_league(ann, club, rounds=2, deal=1), new_league(ann, club, rounds=52, deal=2)
    crowd = [guest() for _ in range(5)]
    for player in crowd:
        membership.join(club, player)
    play_round(small, 1, ann, actions=RESIGN)
    play_round(large, 1, ann, *crowd, actions=RESIGN)
    queries(small)
    assert queries(large) == queries(small)


def test_the_members_form_saves_only_changes_and_names_a_bad_handicap(ann, bob, club, client):
    league = new_league(ann, club, divisions=2, handicaps=True)
    do_due_work()
    path = f"/leagues/{league.id}/players"
    answer = client.post(path, {f"division-{bob.id}": 1, f"handicap-{bob.id}": "4.5"})
    assert "the handicap of Bob as minutes and seconds" in answer.text
    assert ('value="4.5"' in answer.text, divisions_of(league)) == (True, {})
    client.post(path, {f"division-{bob.id}": 1, f"handicap-{bob.id}": " 4:30 "})
    client.post(path, {f"division-{ann.id}": 2})
    assert (divisions_of(league), overrides_in(league.schedule[1])) == (
        {bob.id: 1},
        {bob.id: 270_000},
    )
    assert 'value="4:30"' in client.get(path).text


def test_an_organiser_reminds_moves_and_cancels_on_the_pages(ann, club, client):
    league = new_league(ann, club)
    path, usual = f"/leagues/{league.id}", round_of(league, 2).opens_at
    assert "2 members have deals left" in client.get(f"{path}/manage").text
    assert "sent already" in client.post(f"{path}/rounds/1", {"action": "remind"}, follow=True).text
    move = {"action": "move", "time_zone": "UTC", "opens_at": f"{usual:%Y-%m-%dT%H:%M}"}
    # The form has no seconds, and its own value must not count as too early.
    assert client.post(f"{path}/rounds/2", move).status_code == 302
    assert round_of(league, 2).opens_at == usual
    move["opens_at"] = f"{timezone.now() + timedelta(days=1):%Y-%m-%dT%H:%M}"
    assert "before the one before it" in client.post(f"{path}/rounds/2", move).text
    client.post(f"{path}/rounds/3", {"action": "cancel"})
    assert round_of(league, 3).cancelled
    assert (
        "This league was cancelled"
        in client.post(f"{path}/manage", {"action": "cancel"}, follow=True).text
    )
