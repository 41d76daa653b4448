"""Deadlines that an outage covers, and what waits for them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.daily.attempts import overview, start_attempt
from games.daily.days import today, todays_daily
from games.outages.heartbeat import heeding_outage
from games.outages.models import TIME_TO_RECONNECT, Heartbeat
from games.play.lifecycle import expire_overdue_games
from games.races import rooms
from games.races.starting import current_race_state
from games.rules import Setup
from games.seals import is_sealed
from games.store.reading import replay
from games.tournaments import entering, organising
from games.tournaments.models import Repeat
from games.tournaments.series import schedule_editions
from games.watching.running_games import running_for
from tests.support.cases import DEAL, WIN
from tests.support.outages import outage
from tests.support.races import room_with
from tests.support.stored import known_daily, play
from tests.support.tournaments import new_set, next_game

SECOND = timedelta(seconds=1)
CARDS = Setup.from_deal(DEAL)


def status_at(time_machine, instant, game):
    time_machine.move_to(instant, tick=False)
    expire_overdue_games()
    return replay(game).state.status


def assert_ends_at(time_machine, deadline, game):
    assert status_at(time_machine, deadline - SECOND, game) == "playing"
    assert is_sealed(CARDS, None)
    assert status_at(time_machine, deadline + 2 * SECOND, game) == "expired"
    assert game.instant(replay(game).state.at_ms) == pytest.approx(deadline, abs=SECOND / 100)


def test_a_dailys_attempts_and_its_seal_get_the_lost_time(ann, time_machine, draws):
    daily, (game, _) = known_daily(), start_attempt(ann, autoplay=True)
    outage(time_machine, daily.deadline - 30 * SECOND, 100)
    draws(1)
    assert (todays_daily().date, overview(ann).earlier_game) == (today(), game)
    assert today() > daily.date
    assert_ends_at(time_machine, timezone.now() + TIME_TO_RECONNECT + 30 * SECOND, game)
    assert not is_sealed(CARDS, None)


def test_a_daily_with_no_running_attempt_opens_as_planned(ann, time_machine):
    daily, (game, _) = known_daily(), start_attempt(ann, autoplay=True)
    play(game, WIN)
    outage(time_machine, daily.deadline - 30 * SECOND, 100)
    assert not is_sealed(CARDS, None)


@pytest.mark.parametrize("down_s", [25, 100, 10**6])
def test_a_close_in_an_outage_or_just_after_it_is_put_off(ann, time_machine, down_s):
    game = next_game(tournament := new_set(ann), ann)
    outage(time_machine, tournament.closes_at - 30 * SECOND, down_s)
    tournament.refresh_from_db()
    assert tournament.closes_at == timezone.now() + TIME_TO_RECONNECT + 30 * SECOND
    assert_ends_at(time_machine, tournament.closes_at, game)


@pytest.mark.parametrize(("begins_s", "enters"), [(-60, True), (0, True), (-30, False)])
def test_any_other_close_stays(ann, time_machine, begins_s, enters):
    planned = (tournament := new_set(ann)).closes_at
    if enters:
        next_game(tournament, ann)
    outage(time_machine, planned + begins_s * SECOND, 40)
    tournament.refresh_from_db()
    assert tournament.closes_at == planned


def test_one_that_lay_wholly_in_an_outage_gets_its_length_and_no_more(ann, time_machine):
    tournament = new_set(ann, opens_at=timezone.now() + 3000 * SECOND)
    length = tournament.closes_at - tournament.opens_at
    entering.join(tournament, ann)
    outage(time_machine, timezone.now(), 5000)
    tournament.refresh_from_db()
    assert tournament.closes_at == timezone.now() + TIME_TO_RECONNECT + length


def test_a_games_time_limit_is_put_off_and_an_extension_does_not_take_that_back(ann, time_machine):
    game = next_game(tournament := new_set(ann, time_limit_s=120), ann)
    outage(time_machine, game.fixed_deadline - 30 * SECOND, 100)
    organising.extend(tournament, ann, tournament.closes_at + 60 * SECOND)
    assert next_game(tournament, ann) == game
    assert_ends_at(time_machine, timezone.now() + TIME_TO_RECONNECT + 30 * SECOND, game)


def test_a_series_next_event_opens_on_time(ann, time_machine):
    opens_at = timezone.now().replace(second=0, microsecond=0)
    day = timedelta(days=1)
    first = new_set(ann, opens_at=opens_at, closes_at=opens_at + day, repeat=Repeat.DAILY)
    next_game(first, ann)
    schedule_editions()
    outage(time_machine, first.closes_at - 30 * SECOND, 100)
    schedule_editions()
    events = first.series.editions.order_by("opens_at")
    assert [event.opens_at for event in events] == [opens_at + count * day for count in range(3)]
    assert [event.phase for event in events] == ["running", "running", "scheduled"]


def test_nothing_ends_starts_or_is_shown_until_the_outage_is_recorded(ann, bob, time_machine):
    game = next_game(tournament := new_set(ann, blind=True), ann)
    rooms.start(race_id := room_with(ann, bob), ann)
    Heartbeat.objects.create(pk=1, at=timezone.now())
    time_machine.move_to(tournament.closes_at + 60 * SECOND, tick=False)
    with heeding_outage():
        assert status_at(time_machine, timezone.now(), game) == "playing"
        assert is_sealed(CARDS, bob)
        assert tournament.hides_games
        assert not current_race_state(race_id, [ann.id, bob.id]).race.dealt


def test_a_move_from_a_game_in_memory_does_not_undo_an_extension(ann, time_machine):
    in_memory = next_game(tournament := new_set(ann), ann)
    planned = tournament.closes_at
    organising.extend(tournament, ann, planned + 600 * SECOND)
    play(in_memory, WIN[:1])
    time_machine.move_to(planned + 60 * SECOND)
    assert in_memory.id in running_for(ann).games
    assert_ends_at(time_machine, tournament.closes_at, in_memory)
