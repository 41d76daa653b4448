"""What a new result costs, and that adding results one by one gives what a rebuild gives."""

import random
import threading
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.daily.days import end_of, today
from games.daily.models import Daily
from games.jobs.running import do_due_work, take_turn_at
from games.modes import DAILY, PRACTICE, SOLO
from leaderboards.boards import day_summaries, specs
from leaderboards.boards.day_summaries import repair_day
from leaderboards.boards.models import Entry, LeaderboardVersion
from leaderboards.boards.specs import Period, Span, Streak
from leaderboards.boards.sync_entries import SUMMARIZE_DAY, from_all_results
from leaderboards.moderation.models import Action
from leaderboards.results.changes import RANK_PLAYER, queue_game_for_ranking
from leaderboards.results.models import Result
from leaderboards.scoring.monthly import day_points
from leaderboards.scoring.orders import Order
from tests.support.jobs import summarize_days, sync_pending_entries, waiting_keys
from tests.support.leaderboards import month_leaderboard, streak_leaderboard
from tests.support.stored import at_once, guest, known_daily, made_up_result, rule


@pytest.fixture(autouse=True)
def _at_noon(time_machine):
    time_machine.move_to("2027-02-10T12:00Z")


def won_daily(player, time_ms=60_000):
    return made_up_result(player, DAILY, day=known_daily().date, time_ms=time_ms)


def statements(work):
    with CaptureQueriesContext(connection) as queries:
        work()
    return [query["sql"] for query in queries if "SAVEPOINT" not in query["sql"]]


def changed_by(work):
    """The leaderboards whose versions it changes."""
    versions = LeaderboardVersion.objects.values_list("leaderboard", "version")
    before = set(versions.all())
    work()
    do_due_work()
    return {key for key, _ in set(versions.all()) - before}


def test_results_added_one_by_one_give_the_entries_of_a_rebuild(ann, mod, later):
    chance, played = random.Random(3), set()
    for step in range(70):
        later(chance.choice([60, 60, 4 * 3600, 20 * 3600]))
        for _ in range(chance.choice([1, 1, 1, 3])):
            mode, day = chance.choice([SOLO, SOLO, PRACTICE, DAILY]), today()
            fields = {
                "status": chance.choice(["won", "won", "won", "resigned"]),
                "held": chance.random() < 0.1,
                "finished_at": timezone.now() - timedelta(hours=chance.choice([0, 0, 0, 5])),
                **{field: chance.randrange(4) for field in ("time_ms", "moves", "score")},
            }
            if mode is not DAILY:
                fields |= {"variant": chance.choice(["freecell", "bakers"])}
                fields |= {"hinted": chance.random() < 0.1, "strict": chance.random() < 0.2}
                made_up_result(ann, mode, difficulty=chance.choice(["", "", "easy"]), **fields)
            elif (day := day - timedelta(days=chance.choice([0, 0, 0, 1]))) not in played:
                played.add(made_up_result(ann, mode, day=day, **fields).day)
                daily = Daily.objects.create(date=day, deal=step + 1, closes_at=end_of(day))
                if chance.random() < 0.1:
                    rule(Action.VOID, daily, mod)
        do_due_work()
        assert not from_all_results(ann).differs, step
    assert streak_leaderboard(Streak.DAILY, Span.LONGEST).row_of(ann).value > 1


def test_a_result_that_a_full_sync_has_already_added_is_not_added_again(ann):
    games = [made_up_result(ann).game for _ in range(2)]
    do_due_work()
    queue_game_for_ranking(games[-1], is_new=True)
    do_due_work()
    assert streak_leaderboard(Streak.SOLO, Span.CURRENT).row_of(ann).value == 2


@pytest.mark.parametrize(("mode", "queries"), [(DAILY, 10), (SOLO, 9), (PRACTICE, 8)])
def test_a_new_result_reads_none_of_the_players_others(ann, later, mode, queries):
    def result(time_ms):
        later(86_400 if mode is DAILY else 1)
        made_up_result(ann, mode, day=today() if mode is DAILY else None, time_ms=time_ms)

    def note(instance, **_):
        loaded.append(instance.pk)

    for _ in range(5):
        result(60_000)
    do_due_work()
    result(1000)
    loaded = []
    post_init.connect(note, sender=Result)
    try:
        assert len(statements(lambda: take_turn_at(RANK_PLAYER))) == queries
    finally:
        post_init.disconnect(note, sender=Result)
    assert loaded == [Result.objects.get(time_ms=1000).pk]


def test_a_version_changes_only_with_its_own_leaderboard(ann):
    first = changed_by(lambda: made_up_result(ann, PRACTICE, deal=7))
    assert first == {f"practice/7/{order}" for order in Order}
    assert changed_by(lambda: made_up_result(ann, PRACTICE, deal=7, status="resigned")) == set()
    shorter = changed_by(lambda: made_up_result(ann, PRACTICE, deal=7, moves=30, time_ms=99_000))
    assert shorter == {"practice/7/moves"}
    assert changed_by(lambda: ann.change(email="ann@example.com")) == set()
    assert changed_by(lambda: ann.change(username="Anna")) == first
    assert changed_by(Result.objects.filter(moves=30).delete) == shorter


def test_an_expired_entry_changes_its_leaderboards_version(ann, later):
    made_up_result(ann)
    do_due_work()
    expiring = {specs.solo(Period.TODAY, today(), order).key for order in specs.SOLO_ORDERS}
    assert changed_by(lambda: later(86_400)) == expiring


def test_a_days_tally_takes_the_same_queries_for_any_hundred_players(db):
    for time_ms in range(3):
        won_daily(guest(), time_ms)
    sync_pending_entries()
    assert len(statements(lambda: day_summaries._Tally(today()).run())) == 13


def test_a_win_is_ranked_in_the_middle_of_a_tally_and_then_counted_in_it(ann, monkeypatch):
    def between_transactions(timeout):
        assert len(connection.savepoint_ids) == depth
        if not ann.results.exists():
            won_daily(ann, time_ms=1)
            sync_pending_entries()
            assert ann.entries.filter(scope="daily").count() == len(Order)

    def points():
        return [row.value for row in month_leaderboard(today()).page(9)]

    for time_ms in range(2, 6):
        won_daily(guest(), time_ms)
    sync_pending_entries()
    depth = len(connection.savepoint_ids)
    monkeypatch.setattr(day_summaries, "_PLAYERS_PER_TRANSACTION", 2)
    monkeypatch.setattr(day_summaries.stopping, "wait", between_transactions)
    take_turn_at(SUMMARIZE_DAY)
    assert (points(), bool(waiting_keys(SUMMARIZE_DAY))) == ([100, 73, 46, 20], True)
    take_turn_at(SUMMARIZE_DAY)
    assert (points(), bool(waiting_keys(SUMMARIZE_DAY))) == ([100, 80, 60, 40, 20], False)
    assert list(repair_day(today())) == []


def test_a_tally_ends_when_the_server_stops_and_the_next_one_completes_it(db, monkeypatch):
    def state():
        return Entry.objects.filter(scope="season").count(), bool(waiting_keys(SUMMARIZE_DAY))

    for time_ms in range(1, 6):
        won_daily(guest(), time_ms)
    sync_pending_entries()
    monkeypatch.setattr(day_summaries, "_PLAYERS_PER_TRANSACTION", 2)
    monkeypatch.setattr(day_summaries, "stopping", stopping := threading.Event())
    stopping.set()
    take_turn_at(SUMMARIZE_DAY)
    assert state() == (2, True)
    stopping.clear()
    take_turn_at(SUMMARIZE_DAY)
    assert state() == (5, False)


def test_processes_that_rank_and_tally_at_once_end_with_the_right_points(
    committed_db, monkeypatch, caplog
):
    def win_and_tally():
        for _ in range(4):
            with transaction.atomic():
                won_daily(players.pop(), time_ms=len(players))
            sync_pending_entries()
            summarize_days()

    monkeypatch.setattr(day_summaries, "_PLAYERS_PER_TRANSACTION", 3)
    known_daily()
    players = [guest() for _ in range(16)]
    at_once(win_and_tally)
    do_due_work()
    points = [row.value for row in month_leaderboard(today()).page(99)]
    assert points == [day_points(rank, 16) for rank in range(1, 17)]
    assert (list(repair_day(today())), caplog.records) == ([], [])
