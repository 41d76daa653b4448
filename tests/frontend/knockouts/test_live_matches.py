"""Matches that are played as races."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.clubs.membership import leave
from games.races.starting import current_race_state
from leaderboards.moderation.holds import hold
from leaderboards.moderation.models import Action, CheatFlag
from tests.support.api import Api, refusal
from tests.support.cases import DEAL, WIN
from tests.support.challenges import inbox_of
from tests.support.knockouts import new_knockout, read, set_of, signed_in
from tests.support.outages import down_until
from tests.support.races import move_to
from tests.support.stored import finish, rule
from tests.support.tournaments import RESIGN, next_game


@pytest.fixture(autouse=True)
def _known_deals(draws):
    draws(*[DEAL] * 9)


@pytest.fixture
def cup(club, ann, bob):
    return new_knockout(club, [ann, bob], best_of=3, live_final=True)


def count_down(cup, host):
    path = f"/races/{(race_id := read(cup, 1)['race'])}"
    for seed in cup.seeds.all():
        assert Api(seed.player).post(f"{path}/join").status_code == 200
    assert Api(host).post(f"{path}/start").json()["phase"] == "countdown"
    return race_id


def set_live(by, cup, live=True):
    return Api(by).post(f"/knockouts/{cup.id}/matches/1/live", {"live": live})


def test_races_follow_each_other_until_the_match_is_decided(cup, olga, ann, time_machine, later):
    assert inbox_of(ann)[-1] == "Cup · Final: you play Bob live."
    later(30 * 24 * 3600)
    scores, races = [], []
    for anns, bobs in [(WIN, RESIGN), (RESIGN, RESIGN), (RESIGN, WIN), (RESIGN, WIN)]:
        races.append(count_down(cup, olga))
        assert f'data-race="{races[-1]}"' in Client().get(f"/knockouts/{cup.id}/broadcast").text
        for game, actions in zip(
            move_to(time_machine, races[-1], 0).games, (anns, bobs), strict=True
        ):
            finish(game, actions)
        scores.append(read(cup, 1)["wins"])
    assert (scores, read(cup)["champion"]["name"]) == ([[1, 0], [1, 0], [1, 1], [1, 2]], "Bob")
    assert [Api().get(f"/races/{one}").json()["rematch"] for one in races] == [*races[1:], None]


def test_only_an_organiser_starts_it_and_only_with_both_there(cup, club, olga, four):
    ann, _, cat, _ = four
    path = f"/races/{read(cup, 1)['race']}"
    assert {refusal(Api(one).post(f"{path}/join")) for one in (olga, cat)} == {(403, "not_allowed")}
    Api(ann).post(f"{path}/join")
    assert refusal(Api(ann).post(f"{path}/start")) == (403, "not_organiser")
    url = f"/knockouts/{cup.id}/matches/1/manage"
    assert "waiting for Bob." in signed_in(olga).post(url, {"action": "start"}, follow=True).text
    club.memberships.filter(player=cat).update(role="organiser")
    count_down(cup, cat)


def test_an_organiser_can_start_their_own_match(club, olga, ann, time_machine):
    cup = new_knockout(club, [olga, ann], live_final=True)
    assert len(move_to(time_machine, count_down(cup, olga), 0).games) == 2


def test_a_racer_sees_the_rivals_cards_only_when_done(cup, olga, ann, time_machine):
    anns, bobs = move_to(time_machine, count_down(cup, olga), 0).games
    assert Api().get(f"/games/{bobs.id}").json()["board"]
    assert not Api(ann).get(f"/games/{bobs.id}").json()["board"]
    finish(anns, RESIGN)
    assert Api(ann).get(f"/games/{bobs.id}").json()["board"]


def test_a_match_can_change_its_way_until_a_game_is_dealt(club, olga, ann, bob):
    first_set = set_of(cup := new_knockout(club, [ann, bob]), 1)
    live = set_live(olga, cup).json()
    assert (live["tournament"], bool(live["race"])) == (None, True)
    assert refusal(Api(ann).post(f"/tournaments/{first_set.id}/next")) == (409, "not_open")
    assert set_live(olga, cup, live=False).json()["race"] is None
    assert Api().get(f"/races/{live['race']}").json()["phase"] == "finished"
    next_game(set_of(cup, 1), ann)
    assert refusal(set_live(olga, cup)) == (409, "has_played")


@pytest.mark.parametrize("was_dealt", [False, True])
def test_a_race_that_an_outage_calls_off_is_run_again(cup, olga, time_machine, was_dealt):
    first = count_down(cup, olga)
    if was_dealt:
        move_to(time_machine, first, 0)
    down_until(time_machine, timezone.now() + timedelta(hours=1))
    assert current_race_state(first).race.called_off == "outage"
    assert (read(cup, 1)["wins"], count_down(cup, olga) != first) == ([0, 0], True)


def test_a_race_whose_room_empties_waits_for_another_start(cup, olga, ann, time_machine):
    first = count_down(cup, olga)
    current_race_state(first).race.racers.update(
        disconnected=True, seen_at=timezone.now() - timedelta(minutes=1)
    )
    assert move_to(time_machine, first, 0).phase == "lobby"
    assert count_down(cup, olga) == first


def test_leaving_the_club_in_mid_race_forfeits_the_match(cup, club, olga, ann, time_machine):
    _, bobs = move_to(time_machine, count_down(cup, olga), 0).games
    leave(club, ann)
    assert (read(cup)["champion"]["name"], cup.parts.count()) == ("Bob", 1)
    assert Api().get(f"/games/{bobs.id}").json()["stopped_because"] == "decided"


def win_alone(cup, olga, time_machine):
    """Ann solves the deal of the next race, while Bob sits idle."""
    anns, bobs = move_to(time_machine, count_down(cup, olga), 0).games
    finish(anns, WIN, ms_each=10)
    return anns, bobs


def test_the_first_win_ends_a_race_and_a_ruling_still_gives_it_to_the_other(
    cup, olga, mod, time_machine, later
):
    anns, bobs = win_alone(cup, olga, time_machine)
    hold(anns, CheatFlag.Kind.PACE, {"moves": 80, "seconds": 1})
    assert read(cup, 1)["wins"] == [0, 0]
    later(5)
    assert (read(cup, 1)["wins"], read(cup, 1)["provisional"]) == ([1, 0], True)
    assert Api().get(f"/games/{bobs.id}").json()["stopped_because"] == "decided"
    rule(Action.STRIKE, anns, mod)
    assert read(cup, 1)["wins"] == [0, 1]


def test_after_an_outage_a_race_waits_for_a_win_that_may_be_on_its_way(cup, olga, time_machine):
    _, bobs = win_alone(cup, olga, time_machine)
    down_until(time_machine, timezone.now() + timedelta(seconds=30))
    assert read(cup, 1)["wins"] == [0, 0]
    assert Api().get(f"/games/{bobs.id}").json()["status"] == "playing"


def test_the_rooms_and_the_organisers_page_follow_the_match(cup, olga, ann, time_machine, later):
    def page(viewer, path=f"/knockouts/{cup.id}/matches/1"):
        return signed_in(viewer).get(path).text

    first = f"/races/{read(cup, 1)['race']}"
    assert ("Start the race" in page(olga), f'href="{first}"' in page(olga)) == (True, True)
    win_alone(cup, olga, time_machine)
    assert "Start the race" not in page(olga)
    later(5)
    second = f"/races/{read(cup, 1)['race']}"
    assert ["data-leads-on" in page(one, first) for one in (ann, olga)] == [True, False]
    room = page(ann, second)
    assert [text in room for text in ("Race 2", "1 – 0", "Open to")] == [True, True, False]
    win_alone(cup, olga, time_machine)
    later(5)
    assert read(cup)["phase"] == "finished"
    assert "<bdi>Ann</bdi> is the champion" in page(ann, second)
    assert "data-leads-on" not in page(ann, first)
    assert ("Check race 2" in page(olga), page(olga).count("Not solved")) == (True, 2)
