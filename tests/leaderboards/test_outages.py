"""A server outage must not decide a race."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from games import log
from games.jobs.running import do_due_work
from games.play.lifecycle import expire_overdue_games
from games.races import rooms
from games.store.appending import Append, store
from games.store.models import Game
from games.store.reading import replay
from leaderboards.ratings.models import Rating
from tests.support.api import Api
from tests.support.cases import BOARDS, WIN
from tests.support.races import move_to, public, room_with
from tests.support.stored import account, finish, known_daily, play

AHEAD = WIN[: next(count for count, board in enumerate(BOARDS) if board.cards_home)]
RESIGN = [log.Resign()]


def outcome(race_id):
    do_due_work()
    race = Api().get(f"/races/{race_id}").json()
    assert race["rated"] == Rating.objects.exists()
    return race["called_off"], [racer["place"] for racer in race["racers"]], race["rated"]


@pytest.fixture
def race(db, time_machine, draws):
    return public(time_machine, draws, account(), account())


@pytest.mark.parametrize("back_after_s", [597, 601, 4000])
def test_an_undecided_race_is_called_off_if_no_server_took_moves_at_its_limit(
    race, time_machine, back_after_s
):
    race_id, (_, trailer) = race
    play(trailer, AHEAD)
    move_to(time_machine, race_id, 590)
    move_to(time_machine, race_id, back_after_s, server_was_up=False)
    move_to(time_machine, race_id, 4001)
    assert outcome(race_id) == ("outage", [None, None], False)
    expire_overdue_games()
    call_command("rebuild")
    assert Api().get(f"/players/{trailer.player_id}").json()["played"] == 0
    assert outcome(race_id) == ("outage", [None, None], False)


@pytest.mark.parametrize(
    ("finisher", "last", "called_off", "places"),
    [
        (WIN, AHEAD, None, [1, 2]),
        (RESIGN, AHEAD, None, [2, 1]),
        (AHEAD + RESIGN, WIN[:1], "outage", [None, None]),
    ],
    ids=["behind a winner", "ahead of a loser", "behind a loser"],
)
def test_a_race_counts_if_its_last_racer_could_not_have_moved_up(
    race, time_machine, finisher, last, called_off, places
):
    race_id, games = race
    finish(games[0], finisher)
    play(games[1], last)
    move_to(time_machine, race_id, 595)
    move_to(time_machine, race_id, 700, server_was_up=False)
    assert outcome(race_id) == (called_off, places, not called_off)


@pytest.mark.parametrize(("outage_s", "rated"), [(8, True), (30, False)])
def test_a_long_outage_earlier_keeps_the_places_but_is_not_rated(
    race, time_machine, outage_s, rated
):
    race_id, games = race
    move_to(time_machine, race_id, 20)
    move_to(time_machine, race_id, 20 + outage_s, server_was_up=False)
    # The moves that waited in the browsers arrive.
    for game in games:
        time_machine.shift(timedelta(seconds=0.2))
        play(game, WIN, game.clock_ms(timezone.now()) // len(WIN))
    assert outcome(race_id) == (None, [1, 2], rated)


def test_an_outage_after_the_last_win_changes_nothing(race, time_machine):
    race_id, games = race
    move_to(time_machine, race_id, 100)
    play(games[0], WIN, 1000)
    play(games[1], WIN, 100_000 // len(WIN))
    move_to(time_machine, race_id, 3700, server_was_up=False)
    assert outcome(race_id) == (None, [1, 2], True)


@pytest.mark.parametrize("daily", [False, True])
def test_an_outage_at_the_start_moves_the_start(ann, bob, time_machine, daily):
    known_daily()
    race_id = room_with(ann, bob, daily=daily)
    rooms.start(race_id, ann)
    back = move_to(time_machine, race_id, 35, server_was_up=False)
    assert (back.phase, Game.objects.count()) == ("countdown", 0)
    for player in (ann, bob):
        Api(player).get(f"/races/{race_id}")
    started = move_to(time_machine, race_id, 0)
    assert [game.clock_ms(started.now) for game in started.games] == [0, 0]


def test_a_race_in_which_nobody_moved_has_no_places_and_no_rating(race, time_machine):
    race_id, _ = race
    move_to(time_machine, race_id, 602)
    do_due_work()
    assert [racer["place"] for racer in Api().get(f"/races/{race_id}").json()["racers"]] == [
        None
    ] * 2
    assert not Rating.objects.exists()


def win(game, at_s, received_s):
    play(game, WIN[:-1], ms_each=100)
    won = log.decide(replay(game).state, WIN[-1], at_s * 1000, "last", received_s * 1000)
    store(Append(game, [won]))


@pytest.mark.parametrize(
    ("first", "second", "because"),
    [
        ((101, 112), (104, 109), "outage_timing"),
        ((101, 109), (104, 112), "outage_timing"),
        ((101, 112), (110, 110), "outage_timing"),
        ((101, 109), (130, 130), None),
        ((90, 90), (101, 109), None),
        ((109, 109), (112, 112), None),
    ],
)
def test_a_race_is_unrated_if_a_false_time_could_have_changed_its_order(
    race, time_machine, first, second, because
):
    race_id, games = race
    move_to(time_machine, race_id, 100)
    move_to(time_machine, race_id, 108, server_was_up=False)
    move_to(time_machine, race_id, 140)
    win(games[0], *first)
    win(games[1], *second)
    for _ in range(2):
        assert outcome(race_id) == (None, [1, 2], not because)
        assert Api().get(f"/races/{race_id}").json()["unrated_because"] == because
        call_command("rebuild")


def test_a_daily_win_that_an_outage_held_past_the_races_limit_counts_only_for_the_daily(
    ann, bob, time_machine
):
    known_daily()
    rooms.start(race_id := room_with(ann, bob, daily=True), ann)
    anns, bobs = move_to(time_machine, race_id, 0).games
    win(anns, 50, 50)
    move_to(time_machine, race_id, 590)
    move_to(time_machine, race_id, 605, server_was_up=False)
    win(bobs, 595, 606)
    do_due_work()
    racers = Api().get(f"/races/{race_id}").json()["racers"]
    assert [racer["finish"]["won"] for racer in racers] == [True, False]
    assert (bobs.result.won, bobs.result.time_ms) == (True, 595_000)
