from games import log, watching
from games.live import headcounts
from games.live.models import Headcount
from games.lobby import start_solo
from games.races import rooms
from tests.support.cases import WIN
from tests.support.races import move_to, room_with, running
from tests.support.stored import play, practice


def listed():
    return [entry.snapshot.game for entry in watching.live_games()]


def test_live_games_are_those_with_a_recent_event_the_most_interesting_first(ann, later):
    idle = practice(ann)
    later(3 * 60)
    fresh, watched, ranked = practice(ann), practice(ann), start_solo(ann, autoplay=True)
    far = play(practice(ann), WIN[:-1], 0)
    play(practice(ann), [log.Resign()], 0)
    headcounts.report({watched.id: 1})
    assert listed() == [far, ranked, watched, fresh]
    play(idle, WIN[:1], 180_000)
    assert idle in listed()


def test_only_running_races_are_listed(ann, bob, time_machine, draws):
    race_id, _ = running(time_machine, draws, ann, bob, limit_s=60)
    rooms.start(room_with(ann, bob), ann)
    assert [(race.id, size) for race, size, _ in watching.running_races()] == [(race_id, 2)]
    move_to(time_machine, race_id, 60)
    assert watching.running_races() == []


def test_spectators_add_up_over_processes_and_a_dead_ones_are_forgotten(db, later):
    headcounts.report({"game": 2})
    Headcount.objects.update(process="another")
    headcounts.report({"game": 1})
    assert headcounts.totals() == {"game": 3}
    later(16)
    headcounts.report({"game": 1})
    assert headcounts.totals() == {"game": 1}
