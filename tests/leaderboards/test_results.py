from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games import log
from games.daily.attempts import start_attempt
from games.daily.days import today
from games.jobs.queue import enqueue
from games.solo.starting import start_solo
from games.store.appending import RECORD_RESULT
from games.store.models import Game, Quarantine, Snapshot
from games.store.reading import replay
from leaderboards.boards.models import Entry
from leaderboards.boards.specs import Period, Span, Streak
from leaderboards.moderation.models import Action
from leaderboards.results import game_results
from leaderboards.results.models import Result
from leaderboards.scoring.orders import Order
from tests.support.cases import DEAL, WIN
from tests.support.jobs import record_pending_results, waiting_keys
from tests.support.leaderboards import (
    daily_leaderboard,
    deal_leaderboard,
    month_leaderboard,
    solo_leaderboard,
    streak_leaderboard,
)
from tests.support.stored import at_once, finish, guest, known_daily, play, practice, rule, solo


def test_a_result_comes_from_the_log_and_not_from_the_snapshot(ann):
    game = play(practice(ann), [WIN[0], log.Undo(), *WIN])
    Snapshot.objects.update(score=9999, moves=1, at_ms=1)
    record_pending_results()
    result, seconds = Result.objects.get(), len(WIN) + 2
    assert (result.won, result.moves, result.time_ms) == (True, len(WIN), seconds * 1000)
    assert result.score == 20 * 52 + 600 + 500 - 2 * len(WIN) - seconds
    assert result.hash == replay(game).events[-1]["hash"]
    assert not waiting_keys(RECORD_RESULT)


def test_a_bad_log_gets_no_result_and_blocks_no_other(ann, tamper):
    bad, unfinished, misdealt = play(practice(ann), WIN), practice(ann), play(practice(ann), WIN)
    good = play(practice(ann), WIN)
    tamper(bad, 9, '"at_ms":9000', '"at_ms":8999')
    enqueue(RECORD_RESULT, unfinished.id)
    Game.objects.filter(pk=misdealt.pk).update(deal=1)
    record_pending_results()
    assert Result.objects.get().game == good
    errors = {row.game: row.fault.partition(":")[0] for row in Quarantine.objects.all()}
    assert errors == {bad: "event 9", unfinished: "event 1", misdealt: "event 0"}


def test_a_win_after_the_deadline_gets_no_result(ann):
    known_daily()
    finish(start_attempt(ann, autoplay=True)[0], WIN, ms_each=3_600_000)
    assert not Result.objects.exists()
    assert "after the game's deadline" in Quarantine.objects.get().fault


def test_a_crash_while_recording_loses_nothing(ann, monkeypatch, later):
    play(practice(ann), WIN)
    with monkeypatch.context() as patched:
        patched.setattr(game_results, "queue_game_for_ranking", lambda *_, **__: 1 / 0)
        record_pending_results()
    assert not Result.objects.exists()
    later(2)
    record_pending_results()
    assert Result.objects.count() == 1


def test_processes_that_record_at_once_make_one_result_per_game(committed_db, ann, caplog):
    games = {play(practice(ann), WIN) for _ in range(3)}
    at_once(record_pending_results)
    assert {result.game for result in Result.objects.all()} == games
    assert not caplog.records


def projections(viewer):
    rankings = [
        ranking
        for order in Order
        for ranking in (
            daily_leaderboard(today(), order),
            solo_leaderboard(order),
            deal_leaderboard(DEAL, order, viewer),
        )
    ]
    rankings += [month_leaderboard(today()), solo_leaderboard(Order.TIME, Period.WEEK)]
    rankings += [streak_leaderboard(streak, span) for streak in Streak for span in Span]
    fields = [field.attname for field in Result._meta.fields if field.name != "recorded_at"]
    return (
        [ranking.page(100) for ranking in rankings],
        list(Result.objects.order_by("pk").values(*fields)),
        list(Snapshot.objects.order_by("pk").values()),
    )


@pytest.mark.parametrize("damage", ["delete", "falsify"])
def test_a_rebuild_gives_the_same_leaderboards_and_keeps_the_rulings(ann, bob, damage):
    known_daily()
    for player, pace in [(ann, 900), (guest(), 800), (bob, 700)]:
        game = finish(start_attempt(player, autoplay=True)[0], WIN, pace)
    rule(Action.STRIKE, game, ann, "Too good")
    finish(start_solo(ann, autoplay=True), [log.Resign()])
    solo(bob, WIN, 1)
    finish(practice(ann), WIN)
    play(practice(ann), WIN[:9])
    before = projections(ann)
    assert [len(page) for page in before[0]] == [
        *(2, 1, 1, 2, 2, 1, 2, 0, 1),
        *(2, 1),
        *(2, 2, 1, 1, 0, 0),
    ]

    if damage == "delete":
        Result.objects.all().delete()
        Snapshot.objects.all().delete()
    else:
        Result.objects.update(time_ms=1, score=9999, day=None)
        Snapshot.objects.update(status="won", moves=0)
        Entry.objects.update(key=b"", value=0)
    call_command("rebuild", stdout=(output := StringIO()))
    assert projections(ann) == before
    assert output.getvalue() == "Games rebuilt: 7\n"


def test_a_rebuild_names_a_bad_log_and_unranks_it(ann, bob, tamper):
    bad, good = finish(practice(ann), WIN), finish(practice(bob), WIN)
    tamper(bad, 9, '"at_ms":9000', '"at_ms":8999')
    with pytest.raises(CommandError, match="are not ranked: 1"):
        call_command("rebuild", stdout=StringIO(), stderr=(errors := StringIO()))
    assert errors.getvalue().startswith(f"Game {bad.id}: event 9")
    assert Result.objects.get().game == good
