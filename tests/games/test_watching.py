from games import log
from games.races import rooms
from games.solo.starting import start_solo
from games.watching import live_lists, spectator_counts
from games.watching.models import SpectatorCount
from tests.support.cases import WIN
from tests.support.races import move_to, room_with, running
from tests.support.stored import play, practice


def listed():
    return [entry.snapshot.game for entry in live_lists.live_games()]


def test_live_games_are_those_with_a_recent_event_the_most_interesting_first(ann, later):
    idle = practice(ann)
    later(3 * 60)
    fresh, watched, ranked = practice(ann), practice(ann), start_solo(ann, autoplay=True)
    far = play(practice(ann), WIN[:-1], 0)
    play(practice(ann), [log.Resign()], 0)
    spectator_counts.report({watched.id: 1})
    assert listed() == [far, ranked, watched, fresh]
    play(idle, WIN[:1], 180_000)
    assert idle in listed()


def test_only_listed_races_that_are_running_are_shown(ann, bob, time_machine, draws):
    race_id, _ = running(time_machine, draws, ann, bob, limit_s=60, listed=True)
    running(time_machine, draws, ann, bob)
    rooms.start(room_with(ann, bob, listed=True), ann)
    assert [(race.id, size) for race, size, _ in live_lists.running_races()] == [(race_id, 2)]
    move_to(time_machine, race_id, 60)
    assert live_lists.running_races() == []


def test_spectators_add_up_over_processes_and_a_dead_process_is_left_out(db, later):
    spectator_counts.report({"game": 2})
    SpectatorCount.objects.update(process="another")
    spectator_counts.report({"game": 1})
    assert spectator_counts.totals() == {"game": 3}
    later(16)
    spectator_counts.report({"game": 1})
    assert spectator_counts.totals() == {"game": 1}
