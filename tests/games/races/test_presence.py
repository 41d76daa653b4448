"""Only the players who are present when a race starts get a game."""

import pytest
from django.utils import timezone

from games.daily.models import Attempt
from games.races import presence, rooms
from games.races.matching import race_now
from games.races.starting import current_race_state
from games.refusal import Refusal
from tests.support.accounts import sign_in
from tests.support.api import Api
from tests.support.races import move_to, room_with, running
from tests.support.stored import account, guest, known_daily


def players(race_state):
    return [racer.player for racer in race_state.racers]


def close_page(race_id, player):
    presence.note_disconnected(race_id, [player.id], timezone.now())


@pytest.mark.parametrize("daily", [False, True])
def test_someone_who_left_40_seconds_ago_is_shown_as_away_and_left_out(
    ann, bob, later, time_machine, daily
):
    known_daily()
    race_id = room_with(ann, bob, gone := guest(), daily=daily)
    later(40)
    racers = Api(bob).get(f"/races/{race_id}").json()["racers"]
    assert [racer["away"] for racer in racers] == [True, False, True]
    rooms.start(race_id, ann)
    assert players(move_to(time_machine, race_id, 0)) == [ann, bob]
    assert not gone.games.exists()
    assert Attempt.objects.count() == 2 * daily


def test_a_race_does_not_start_for_people_who_are_away(ann, bob, later):
    race_id = room_with(ann, bob)
    close_page(race_id, bob)
    later(6)
    with pytest.raises(Refusal, match="2 players who are here"):
        rooms.start(race_id, ann)


@pytest.mark.parametrize(("daily", "dealt_in"), [(False, True), (True, False)])
def test_a_page_that_has_just_closed_may_be_reloading_but_spends_no_attempt(
    ann, bob, time_machine, daily, dealt_in
):
    known_daily()
    race_id = room_with(ann, bob, leaver := guest(), daily=daily)
    rooms.start(race_id, ann)
    move_to(time_machine, race_id, -1)
    close_page(race_id, leaver)
    assert (leaver in players(move_to(time_machine, race_id, 0))) == dealt_in


def test_the_closing_of_an_old_page_does_not_undo_a_reload(ann, bob):
    race_id, closed_at = room_with(ann, bob), timezone.now()
    presence.note_seen(race_id, [bob.id])
    presence.note_disconnected(race_id, [bob.id], closed_at)
    assert not current_race_state(race_id).racer_for(bob).disconnected


def test_a_host_who_closes_the_page_is_replaced_after_half_a_minute(ann, bob, later):
    race_id = room_with(ann, bob)
    close_page(race_id, ann)
    for seconds, host in [(15, ann), (10, ann), (6, bob)]:
        later(seconds)
        presence.note_seen(race_id, [bob.id])
        assert current_race_state(race_id).race.organiser == host


def test_a_rematch_leaves_out_someone_who_has_gone_to_a_replay(ann, bob, time_machine, draws):
    race_id, _ = running(time_machine, draws, ann, bob, limit_s=5)
    move_to(time_machine, race_id, 6)
    close_page(race_id, bob)
    assert players(current_race_state(rooms.rematch(race_id, ann))) == [ann]


def test_a_public_racer_whose_rival_has_gone_waits_for_the_next(ann, bob, time_machine):
    [race_id] = {race_now(ann), race_now(bob)}
    close_page(race_id, bob)
    move_to(time_machine, race_id, 0)
    race_state = current_race_state(race_id)
    assert (race_state.phase, players(race_state)) == ("lobby", [ann])


def test_a_public_race_with_one_racer_left_is_called_off_if_there_is_a_new_public_lobby(
    ann, bob, time_machine
):
    [race_id] = {race_now(ann), race_now(bob)}
    close_page(race_id, bob)
    move_to(time_machine, race_id, -1)
    race_now(guest())
    race_state = move_to(time_machine, race_id, 0)
    assert (race_state.phase, race_state.race.called_off, race_state.games) == (
        "finished",
        "too_few",
        [],
    )


@pytest.mark.parametrize("page", ["/sign-in", "/admin/login/"])
def test_signing_in_takes_someone_elses_guest_out_of_the_lobby(client, ann, bob, page):
    account("Cat").change(is_staff=True)
    race_id = room_with(ann, bob)
    client.force_login(ann)
    assert sign_in(client, "Cat", page=page, someone_else="on").status_code == 302
    race_state = current_race_state(race_id)
    assert (players(race_state), race_state.race.organiser) == ([bob], bob)


def test_signing_out_takes_the_player_out_of_the_lobby(client, bob):
    race_id = room_with(bob, leaver := account())
    client.force_login(leaver)
    client.post("/account", {"form": "sign_out"})
    assert players(current_race_state(race_id)) == [bob]


@pytest.mark.parametrize("daily", [False, True])
def test_a_program_may_sleep_until_the_start_unless_an_attempt_is_at_stake(
    ann, bob, later, time_machine, daily
):
    known_daily()
    race_id = room_with(ann, bob, daily=daily)
    Api(program := guest()).post(f"/races/{race_id}/join")
    later(60)
    presence.note_seen(race_id, [bob.id])
    rooms.start(race_id, ann)
    assert (program in players(move_to(time_machine, race_id, 0))) == (not daily)


def test_a_racer_whose_own_request_causes_the_deal_is_dealt_in(ann, bob, later):
    [race_id] = {race_now(ann), race_now(bob)}
    close_page(race_id, bob)
    later(10)
    assert Api(bob).get(f"/races/{race_id}").json()["racers"][1]["game"] is not None


def test_closing_one_of_two_sockets_on_different_processes_keeps_the_racer_in(ann, bob):
    race_id = room_with(ann, bob)
    close_page(race_id, bob)
    # The other process is notified, and reads the race for the viewers that it has.
    assert not current_race_state(race_id, [bob.id, None]).racer_for(bob).disconnected


def test_a_rival_who_missed_a_public_start_joins_again_for_a_new_countdown(ann, bob, time_machine):
    [race_id] = {race_now(ann), race_now(bob)}
    close_page(race_id, bob)
    assert players(move_to(time_machine, race_id, 0)) == [ann]
    assert current_race_state(race_now(bob)).phase == "countdown"
