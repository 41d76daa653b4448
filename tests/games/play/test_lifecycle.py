from datetime import timedelta

from games.play.lifecycle import expire_overdue_games
from games.solo.starting import start_solo
from games.store.appending import RECORD_RESULT
from games.store.models import Game, Quarantine, Snapshot
from games.store.reading import replay
from tests.support.cases import DEAL, WIN
from tests.support.jobs import waiting_keys
from tests.support.stored import at_once, known_daily, play, practice

WEEK_MS = 7 * 24 * 3600 * 1000


def test_a_solo_deal_is_winnable_new_to_the_player_and_never_a_daily(ann, draws):
    known_daily()
    practice(ann, 5)
    draws(11982, 781948, DEAL, 5, 6)
    assert start_solo(ann, autoplay=True).deal == 6


def test_asking_for_another_solo_game_resigns_the_open_one(ann, bob):
    others = [practice(ann), start_solo(bob, autoplay=True)]
    first, second = start_solo(ann, autoplay=True), start_solo(ann, autoplay=False)
    statuses = [replay(game).state.status for game in (first, second, *others)]
    assert statuses == ["resigned", "playing", "playing", "playing"]
    assert waiting_keys(RECORD_RESULT) == [first.id]


def test_an_overdue_solo_game_expires_instead_of_being_resigned(ann, time_machine):
    first = start_solo(ann, autoplay=True)
    time_machine.move_to(first.started_at + timedelta(days=8))
    start_solo(ann, autoplay=True)
    state = replay(first).state
    assert (state.status, state.at_ms) == ("expired", WEEK_MS)


def test_requests_at_once_leave_one_solo_game_open(committed_db, ann):
    at_once(lambda: start_solo(ann, autoplay=True))
    statuses = sorted(Snapshot.objects.values_list("status", flat=True))
    assert statuses == ["playing", "resigned", "resigned", "resigned"]


def test_a_double_click_starts_one_solo_game_and_resigns_none(committed_db, ann):
    games = at_once(lambda: start_solo(ann, autoplay=True, resigns=""))
    assert list(Snapshot.objects.values_list("status", flat=True)) == ["playing"]
    assert len(set(games)) == 1


def test_a_game_expires_seven_days_after_its_last_event(ann, time_machine):
    game = play(practice(ann), WIN[:1], ms_each=3_600_000)
    time_machine.move_to(game.started_at + timedelta(days=7, minutes=59))
    expire_overdue_games()
    assert replay(game).state.status == "playing"
    time_machine.shift(timedelta(days=3))
    expire_overdue_games()
    state = replay(game).state
    assert (state.status, state.at_ms) == ("expired", 3_600_000 + WEEK_MS)


def test_concurrent_background_tasks_expire_a_game_once(committed_db, ann, time_machine):
    game = practice(ann)
    time_machine.move_to(game.started_at + timedelta(days=8))
    at_once(expire_overdue_games)
    assert [event["type"] for event in replay(game).events] == ["started", "expired"]


def test_a_damaged_log_keeps_no_other_game_from_expiring(ann, tamper, time_machine):
    damaged, intact = practice(ann), practice(ann)
    tamper(damaged, 0, "{", "")
    time_machine.move_to(intact.started_at + timedelta(days=8))
    expire_overdue_games()
    assert replay(intact).state.status == "expired"
    assert Quarantine.objects.get(game=damaged).fault.startswith("event 0: Not JSON")


def test_a_game_of_an_unknown_kind_keeps_no_other_from_expiring(ann, time_machine):
    unknown, *others = (practice(ann) for _ in range(25))
    Game.objects.filter(pk=unknown.pk).update(kind="league")
    time_machine.move_to(unknown.started_at + timedelta(days=8))
    expire_overdue_games()
    assert {replay(game).state.status for game in others} == {"expired"}
    assert "'league', is unknown" in Quarantine.objects.get(game=unknown).fault
