"""Rooms with a start time, and the site's own races on the daily."""

from datetime import UTC, datetime, time, timedelta

import pytest
from django.utils import timezone

from games.daily.models import Attempt
from games.races import presence, rooms
from games.races.models import CalledOff, Race
from games.races.site_races import next_site_race, schedule_site_race
from games.races.starting import current_race_state, start_due_races
from games.races.state import Phase, read_race
from games.refusal import Refusal
from tests.support.cases import DEAL
from tests.support.outages import down_until
from tests.support.races import room_with
from tests.support.stored import daily, guest, known_daily

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)


@pytest.fixture
def clock(db, time_machine, draws, settings):
    """Moves to so many seconds after noon. It begins an hour before."""
    settings.FREECELL_DAILY_RACE_TIMES = [time(hour) for hour in range(0, 24, 3)]

    def move(seconds):
        time_machine.move_to(NOON + timedelta(seconds=seconds), tick=False)

    draws(*[DEAL + number for number in range(1, 30)])
    move(-3600)
    return move


def run_up_to_start(clock, race_id, present, seconds=0):
    """As a server does on which those players have the room open."""
    for offset in (-6, -4, 0):
        clock(seconds + offset)
        presence.note_seen(race_id, [player.id for player in present])
        start_due_races()
    return read_race(race_id)


def test_a_scheduled_race_starts_on_time_with_those_who_are_there(clock, ann, bob):
    host = guest()
    race_id = room_with(host, ann, bob, starts_at=NOON)
    clock(-6)
    waiting = current_race_state(race_id, [ann.id, bob.id])
    assert (waiting.phase, waiting.race.organiser) == (Phase.LOBBY, host)
    started = run_up_to_start(clock, race_id, [ann, bob])
    assert [(game.player, game.started_at) for game in started.games] == [(ann, NOON), (bob, NOON)]


def test_with_too_few_at_its_time_it_waits_for_its_host(clock, ann, bob):
    race_id = room_with(ann, bob, starts_at=NOON)
    waiting = run_up_to_start(clock, race_id, [ann])
    assert (waiting.phase, waiting.race.opens_at) == (Phase.LOBBY, None)
    presence.note_seen(race_id, [bob.id])
    rooms.start(race_id, ann)
    assert read_race(race_id).phase is Phase.COUNTDOWN


def test_a_start_nearer_than_the_countdown_is_kept(clock, ann, bob):
    clock(-0.5)
    race_id = room_with(ann, bob, starts_at=NOON)
    clock(0)
    assert [game.started_at for game in current_race_state(race_id).games] == [NOON] * 2


@pytest.mark.parametrize(("late_s", "phase"), [(60, Phase.COUNTDOWN), (601, Phase.FINISHED)])
def test_a_start_that_an_outage_covered_is_put_off_or_called_off(
    clock, time_machine, ann, bob, late_s, phase
):
    race_id = room_with(ann, bob, starts_at=NOON)
    down_until(time_machine, NOON + timedelta(seconds=late_s))
    start_due_races()
    race_state = read_race(race_id)
    assert (race_state.phase, race_state.games) == (phase, [])
    if phase is Phase.COUNTDOWN:
        assert race_state.race.starts_at == timezone.now() + timedelta(seconds=6)


def test_a_host_can_schedule_only_so_many_and_calls_one_off_by_leaving(clock, ann, monkeypatch):
    monkeypatch.setattr(rooms, "MAX_SCHEDULED_PER_HOST", 1)
    race_id = room_with(ann, starts_at=NOON)
    with pytest.raises(Refusal, match="at most 1"):
        room_with(ann, starts_at=NOON)
    rooms.leave(race_id, ann)
    assert read_race(race_id).race.opens_at is None
    room_with(ann, starts_at=NOON)


def test_only_those_who_are_present_and_ready_spend_their_attempt_in_the_sites_race(clock):
    known_daily()
    for _ in range(2):
        schedule_site_race()
    race = Race.objects.get()
    assert (race.scheduled_at, race.daily, race.listed) == (NOON, True, True)
    first, second, unready, gone = (guest() for _ in range(4))
    clock(-60)
    for player in (first, second, unready, gone):
        rooms.join(race.id, player, ready=player != unready)
    with pytest.raises(Refusal, match="starts automatically"):
        rooms.start(race.id, first)
    run_up_to_start(clock, race.id, [first, second, unready])
    assert {attempt.player for attempt in Attempt.objects.all()} == {first, second}
    schedule_site_race()
    assert next_site_race().scheduled_at == NOON + timedelta(hours=3)


def test_the_sites_race_is_called_off_for_a_lone_player_who_keeps_their_attempt(clock, ann):
    schedule_site_race()
    race_id = next_site_race().id
    clock(-60)
    rooms.join(race_id, ann)
    assert run_up_to_start(clock, race_id, [ann]).race.called_off == CalledOff.TOO_FEW
    assert not Attempt.objects.exists()


def test_todays_attempt_does_not_keep_a_player_out_of_the_race_at_midnight(clock, ann, bob):
    daily(ann)
    clock(12 * 3600 - 60)
    schedule_site_race()
    race_id = next_site_race().id
    for player in (ann, bob):
        rooms.join(race_id, player)
    games = run_up_to_start(clock, race_id, [ann, bob], 12 * 3600).games
    assert [str(game.attempt.daily_id) for game in games] == ["2027-03-02"] * 2


def test_a_player_is_told_that_the_daily_uses_up_the_days_race(clock, ann, client):
    schedule_site_race()
    client.force_login(ann)
    assert "you can only watch" in client.get("/daily/attempt").text
    assert "Next daily race" in client.get("/").text
    client.post("/daily/attempt")
    assert "Next daily race" not in client.get("/").text


def test_the_operator_changes_or_stops_the_sites_races(clock, settings, client):
    schedule_site_race()
    for path in ("/", "/daily"):
        page = client.get(path).text
        assert f"/races/{next_site_race().id}" in page
        assert 'data-left-ms="3600000"' in page
    settings.TIME_ZONE, settings.FREECELL_DAILY_RACE_TIMES = "Europe/Oslo", [time(9, 30)]
    schedule_site_race()
    assert Race.objects.get().scheduled_at == datetime(2027, 3, 2, 8, 30, tzinfo=UTC)
    settings.FREECELL_DAILY_RACE_TIMES = []
    schedule_site_race()
    assert not Race.objects.exists()
    assert "Next daily race" not in client.get("/").text
