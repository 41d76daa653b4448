from datetime import timedelta

import pytest
from django.utils import timezone

from games import log
from games.access import seen_by
from games.daily.attempts import start_attempt
from games.daily.days import end_of, today
from games.daily.models import Attempt
from games.races import presence, rooms
from games.races.matching import race_now
from games.races.models import Race
from games.races.starting import current_race_state, start_due_races
from games.refusal import Refusal
from games.store.models import Game
from tests.support.cases import DEAL, WIN
from tests.support.races import move_to, room_with, running
from tests.support.stored import at_once, guest, known_daily, play, practice


def refusal(action, *arguments):
    with pytest.raises(Refusal) as refused:
        action(*arguments)
    return refused.value.code


def players(race_state):
    return [racer.player for racer in race_state.racers]


@pytest.fixture
def cat(db):
    return guest("Cat")


def test_the_phase_follows_from_the_time_and_all_clocks_start_together(ann, bob, time_machine):
    race_id = room_with(ann, bob)
    assert current_race_state(race_id).phase == "lobby"
    rooms.start(race_id, ann)
    assert move_to(time_machine, race_id, -0.001).phase == "countdown"
    assert not Game.objects.exists()
    late = move_to(time_machine, race_id, 2)
    assert late.phase == "running"
    assert {(game.started_at, game.deal) for game in late.games} == {
        (late.race.starts_at, late.race.deal)
    }
    assert late.race.starts_at == late.now
    assert move_to(time_machine, race_id, 599.999).phase == "running"
    assert move_to(time_machine, race_id, 600).phase == "finished"


def test_a_race_ends_when_all_are_done(ann, bob, time_machine, draws):
    race_id, (first, second) = running(time_machine, draws, ann, bob)
    play(first, WIN)
    assert current_race_state(race_id).phase == "running"
    play(second, [log.Resign()])
    assert current_race_state(race_id).ended_at == first.instant(1000 * len(WIN))


def test_only_the_host_can_start_a_race_and_only_once_and_with_two_players(ann, bob, time_machine):
    race_id = room_with(ann)
    assert refusal(rooms.start, race_id, ann) == "too_few"
    rooms.join(race_id, bob)
    assert refusal(rooms.start, race_id, bob) == "not_maker"
    rooms.start(race_id, ann)
    starts_at = move_to(time_machine, race_id, -2).race.starts_at
    rooms.start(race_id, ann)
    assert current_race_state(race_id).race.starts_at == starts_at


def test_the_countdown_allows_joining_but_not_leaving_and_nobody_joins_after_it(
    ann, bob, cat, time_machine
):
    race_id = room_with(ann, bob)
    rooms.start(race_id, ann)
    move_to(time_machine, race_id, -0.5)
    rooms.join(race_id, cat)
    assert refusal(rooms.leave, race_id, bob) == "race_started"
    assert len(move_to(time_machine, race_id, 0).games) == 3
    assert refusal(rooms.join, race_id, guest()) == "race_started"
    rooms.join(race_id, cat)


def test_a_room_holds_200_and_deals_them_in_a_few_queries(
    ann, time_machine, django_assert_max_num_queries
):
    race_id = room_with(ann, *(guest() for _ in range(199)))
    assert refusal(rooms.join, race_id, guest()) == "race_full"
    rooms.start(race_id, ann)
    with django_assert_max_num_queries(30):
        assert len(move_to(time_machine, race_id, 0).games) == 200


def test_a_host_who_leaves_or_stays_away_is_replaced(ann, bob, cat, later):
    race_id = room_with(ann, bob, cat)
    rooms.leave(race_id, ann)
    assert current_race_state(race_id).race.organiser == bob
    later(3 * 60)
    assert current_race_state(race_id).race.organiser == bob
    presence.note_seen(race_id, [cat.id])
    assert current_race_state(race_id).race.organiser == bob
    later(11)
    assert current_race_state(race_id).race.organiser == cat
    for player in (bob, cat):
        rooms.leave(race_id, player)
    rooms.join(race_id, ann)
    assert current_race_state(race_id).race.organiser == ann


def test_a_race_wholly_inside_an_outage_is_called_off_and_uses_no_attempt(ann, bob, time_machine):
    known_daily()
    race_id = room_with(ann, bob, daily=True)
    rooms.start(race_id, ann)
    race_state = move_to(time_machine, race_id, 601, server_was_up=False)
    assert (race_state.phase, race_state.racers, Attempt.objects.count()) == ("finished", [], 0)
    assert race_state.race.called_off == "outage"


def test_concurrent_reads_deal_the_games_only_once(committed_db, time_machine):
    ann, bob = guest(), guest()
    race_id = room_with(ann, bob)
    at_once(lambda: rooms.start(race_id, ann))
    time_machine.move_to(Race.objects.get().starts_at)
    seen = at_once(lambda: [game.id for game in current_race_state(race_id).games])
    assert seen == [seen[0]] * 4
    assert Game.objects.count() == 2


def test_a_races_deal_is_sealed_only_to_its_racers_who_still_play(
    ann, bob, cat, time_machine, draws
):
    _, (anns, bobs) = running(time_machine, draws, ann, bob)
    cats = practice(cat)

    def sees(viewer):
        return [seen_by(viewer, game).access(ended=False).cards for game in (anns, bobs, cats)]

    assert (sees(None), sees(ann)) == ([True] * 3, [True, False, False])
    assert refusal(practice, ann) == "sealed"
    play(anns, [log.Resign()])
    assert (sees(ann), sees(bob)) == ([True] * 3, [False, True, False])


def test_a_rematch_includes_the_racers_who_are_still_present(ann, bob, cat, time_machine, draws):
    race_id, _ = running(time_machine, draws, ann, bob, cat, limit_s=60)
    assert refusal(rooms.rematch, race_id, bob) == "not_ended"
    move_to(time_machine, race_id, 60)
    presence.note_seen(race_id, [ann.id])
    assert refusal(rooms.rematch, race_id, guest()) == "not_in_race"
    next_room = current_race_state(rooms.rematch(race_id, bob))
    assert (players(next_room), next_room.race.organiser, next_room.race.limit_s) == (
        [ann, bob],
        bob,
        60,
    )
    assert players(current_race_state(rooms.rematch(race_id, cat))) == [ann, bob, cat]


def test_a_race_that_cannot_be_dealt_blocks_no_other(ann, bob, later, caplog):
    broken, intact = room_with(ann, bob), room_with(ann, bob)
    for race_id in (broken, intact):
        rooms.start(race_id, ann)
    Race.objects.filter(id=broken).update(deal=-1)
    later(6)
    start_due_races()
    assert list(Race.objects.filter(dealt=True).values_list("id", flat=True)) == [intact]
    assert f"Could not start race {broken}" in caplog.text


class TestDailyRace:
    @pytest.fixture(autouse=True)
    def daily(self, db):
        return known_daily()

    def test_only_ready_players_use_their_attempt_on_an_ordinary_daily_game(
        self, daily, ann, bob, cat, time_machine
    ):
        race_id = room_with(ann, bob, daily=True)
        rooms.join(race_id, cat, ready=False)
        rooms.start(race_id, ann)
        race_state = move_to(time_machine, race_id, 0)
        assert (
            players(race_state)
            == [attempt.player for attempt in Attempt.objects.order_by("id")]
            == [ann, bob]
        )
        for game in race_state.games:
            assert (game.kind, game.deal, game.fixed_deadline) == ("daily", DEAL, daily.deadline)
            assert not seen_by(cat, game).access(ended=False).cards
        assert start_attempt(ann, autoplay=True) == (race_state.games[0], False)

    def test_someone_who_has_played_can_host_and_watch_but_not_race(
        self, ann, bob, cat, time_machine
    ):
        start_attempt(ann, autoplay=True)
        race_id = room_with(ann, bob, daily=True)
        assert refusal(rooms.join, race_id, ann) == "attempt_spent"
        assert refusal(rooms.start, race_id, ann) == "too_few"
        rooms.join(race_id, cat)
        rooms.start(race_id, ann)
        assert players(move_to(time_machine, race_id, 0)) == [bob, cat]

    def test_who_takes_part_is_fixed_when_the_countdown_ends(self, ann, bob, cat, time_machine):
        dan = guest()
        race_id = room_with(ann, bob, cat, dan, daily=True)
        rooms.start(race_id, ann)
        rooms.join(race_id, bob, ready=False)
        alone, _ = start_attempt(cat, autoplay=True)
        assert players(move_to(time_machine, race_id, 0)) == [ann, dan]
        assert Attempt.objects.get(player=cat).game == alone
        assert not Attempt.objects.filter(player=bob).exists()

    def test_the_race_uses_the_daily_of_the_day_on_which_it_starts(
        self, daily, ann, bob, time_machine
    ):
        time_machine.move_to(end_of(today()) - timedelta(seconds=2), tick=False)
        race_id = room_with(ann, bob, daily=True)
        rooms.start(race_id, ann)
        game = move_to(time_machine, race_id, 0).games[0]
        assert (game.attempt.daily_id - daily.date).days == 1
        assert game.deal != daily.deal

    def test_a_host_who_could_only_watch_keeps_the_next_days_attempt(
        self, ann, bob, cat, time_machine
    ):
        time_machine.move_to(end_of(today()) - timedelta(seconds=2), tick=False)
        start_attempt(ann, autoplay=True)
        race_id = room_with(ann, bob, cat, daily=True)
        rooms.start(race_id, ann)
        rooms.join(race_id, ann, ready=False)
        assert players(move_to(time_machine, race_id, 0)) == [bob, cat]

    def test_nobody_is_left_to_race_alone(self, ann, bob, time_machine):
        race_id = room_with(ann, bob, daily=True)
        assert refusal(lambda: rooms.start(race_id, ann, ready=False)) == "too_few"
        rooms.start(race_id, ann)
        rooms.leave(race_id, bob)
        assert (move_to(time_machine, race_id, 0).phase, Attempt.objects.count()) == ("lobby", 0)

    def test_a_rematch_leaves_out_racers_who_are_still_playing_and_can_be_watched_late(
        self, ann, bob, time_machine, draws
    ):
        cat = guest()
        race_id, games = running(time_machine, draws, ann, bob, cat, daily=True, limit_s=5)
        for game in games[:2]:
            play(game, [log.Resign()])
        move_to(time_machine, race_id, 6)
        draws(1)
        next_id = rooms.rematch(race_id, ann)
        rooms.start(next_id, ann)
        assert players(move_to(time_machine, next_id, 0)) == [ann, bob]
        assert rooms.rematch(race_id, cat) == next_id

    def test_being_ready_expires_after_a_long_absence(self, ann, bob, later):
        race_id = room_with(ann, bob, daily=True)
        later(3 * 60)
        assert refusal(rooms.start, race_id, ann) == "too_few"


class TestRaceNow:
    def test_a_public_race_starts_with_two_players_and_accepts_more_while_there_is_time(
        self, ann, bob, cat, time_machine
    ):
        race_id = race_now(ann)
        assert (race_now(ann), current_race_state(race_id).phase) == (race_id, "lobby")
        assert refusal(rooms.start, race_id, ann) == "not_maker"
        assert (race_now(bob), current_race_state(race_id).phase) == (race_id, "countdown")
        assert race_now(cat) == race_id
        move_to(time_machine, race_id, -1)
        assert race_now(guest()) != race_id
        move_to(time_machine, race_id, 5)
        assert race_now(ann) == race_id

    def test_nobody_is_matched_with_someone_who_has_gone(self, ann, bob, later):
        race_now(ann)
        later(30)
        race_state = current_race_state(race_now(bob))
        assert (players(race_state), race_state.phase) == ([bob], "lobby")

    def test_nobody_is_matched_with_someone_who_has_closed_the_page(self, ann, bob, later):
        presence.note_disconnected(race_now(ann), [ann.id], timezone.now())
        later(6)
        assert players(current_race_state(race_now(bob))) == [bob]

    def test_asking_again_returns_the_same_race_until_its_time_limit(self, ann, bob, later):
        [race_id] = {race_now(ann), race_now(bob)}
        later(11)
        assert race_now(ann) == race_id
        current_race_state(race_id)
        later(600)
        assert race_now(ann) != race_id

    def test_players_who_arrive_together_join_the_same_race(self, committed_db):
        waiting = [guest() for _ in range(4)]
        [race_id] = set(at_once(lambda: race_now(waiting.pop())))
        assert len(current_race_state(race_id).racers) == 4
