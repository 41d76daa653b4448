"""A host can run a room without being one of its racers."""

import pytest

from games.clubs import membership
from games.competitions.admission import Admission
from games.competitions.models import Admits
from games.play.lifecycle import close_game
from games.races import rooms
from games.races.access import listed_races
from games.races.models import Race
from games.races.starting import current_race_state
from games.refusal import Refusal
from tests.support.api import Api
from tests.support.clubs import club_of
from tests.support.races import room_with, running
from tests.support.stored import guest


def host_and_racers(race_id):
    state = current_race_state(race_id)
    return state.race.organiser, state.race.host_plays, [racer.player for racer in state.racers]


def test_the_host_starts_the_race_and_gets_no_game(ann, bob, time_machine, draws):
    _, games = running(time_machine, draws, ann, bob, third := guest(), host_plays=False)
    assert [game.player for game in games] == [bob, third]


def test_the_host_does_not_count_towards_the_two_racers(ann, bob):
    with pytest.raises(Refusal, match="needs 2 players"):
        rooms.start(room_with(ann, bob, host_plays=False), ann)


def test_only_the_host_switches_and_only_in_the_lobby(ann, bob):
    made = Api(ann).post("/races", {"host_plays": False}).json()
    assert (made["maker"], made["host_plays"], made["racers"]) == (ann.id, False, [])
    path = f"/races/{made['id']}/host"
    for player in (bob, third := guest()):
        rooms.join(made["id"], player)
    assert Api(bob).post(path, {"host_plays": True}).json()["code"] == "not_maker"
    Api(ann).post(path, {"host_plays": True})
    assert host_and_racers(made["id"]) == (ann, True, [bob, third, ann])
    Api(ann).post(path, {"host_plays": False})
    assert host_and_racers(made["id"]) == (ann, False, [bob, third])
    rooms.start(made["id"], ann)
    assert Api(ann).post(path, {"host_plays": True}).json()["code"] == "race_started"


@pytest.mark.parametrize("go", [rooms.leave, lambda _, host: rooms.leave_all_rooms(host)])
def test_a_host_who_leaves_hands_the_room_to_a_racer(ann, bob, go):
    go(race_id := room_with(ann, bob, host_plays=False), ann)
    assert host_and_racers(race_id) == (bob, True, [bob])


def test_a_host_who_leaves_the_club_loses_its_room(ann, bob):
    race_id = room_with(ann, bob, host_plays=False, club=(club := club_of(bob, ann)))
    membership.leave(club, ann)
    assert host_and_racers(race_id) == (bob, True, [bob])


def test_the_host_is_replaced_only_after_ten_minutes_away(ann, bob, later):
    race_id = room_with(ann, bob, host_plays=False)
    for seconds, viewer, host in [(590, bob, ann), (1, ann, ann), (590, bob, ann), (11, bob, bob)]:
        later(seconds)
        assert current_race_state(race_id, [viewer.id]).race.organiser == host


def test_a_room_with_only_its_host_is_listed_until_it_is_abandoned(ann, later):
    room_with(ann, host_plays=False, listed=True)
    assert listed_races(None).count() == 1
    later(601)
    assert listed_races(None).count() == 0


@pytest.mark.parametrize(
    ("host_calls", "seconds", "stays"), [(True, 60, True), (False, 1, True), (False, 60, False)]
)
def test_the_host_keeps_the_rematch_unless_they_have_gone(
    ann, bob, time_machine, draws, later, host_calls, seconds, stays
):
    race_id, games = running(time_machine, draws, ann, bob, guest(), host_plays=False)
    for game in games:
        close_game(game)
    later(seconds)
    host, plays, racers = host_and_racers(rooms.rematch(race_id, ann if host_calls else bob))
    assert (host, plays) == ((ann, False) if stays else (bob, True))
    assert ann not in racers


def test_a_room_that_an_event_arranged_keeps_its_host_and_its_two_players(ann, bob, later):
    rival, event = guest(), Race.objects.get(pk=room_with(ann))
    named = Admission(Admits.NAMED, [bob.id, rival.id])
    race_id = room_with(ann, bob, rival, host_plays=False, admission=named, part_of=event)
    with pytest.raises(Refusal, match="has named"):
        rooms.join(race_id, guest())
    for refused in (rooms.join, rooms.leave, lambda *both: rooms.remove_racer(*both, bob.id)):
        with pytest.raises(Refusal, match="part of an event"):
            refused(race_id, ann)
    rooms.leave_all_rooms(ann)
    later(3600)
    current_race_state(race_id, [bob.id])
    assert host_and_racers(race_id) == (ann, False, [bob, rival])
