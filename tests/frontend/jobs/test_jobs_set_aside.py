from io import StringIO

import pytest
from django.core.management import call_command

from games.jobs import health
from games.jobs.queue import enqueue, set_aside
from games.jobs.running import do_due_work
from games.store.models import Game
from leaderboards.results import game_results
from leaderboards.results.changes import RANK_PLAYER
from leaderboards.results.models import Result
from tests.support.cases import WIN
from tests.support.stored import play, practice


@pytest.fixture(autouse=True)
def _no_earlier_failures(monkeypatch):
    monkeypatch.setattr(health, "_failed_at", {})


def try_until_set_aside(later):
    for _ in range(6):
        do_due_work()
        later(601)


def test_a_game_of_an_unknown_kind_stops_no_other_and_a_moderator_can_retry_it(
    ann, mod, client, later
):
    odd, *others = (play(practice(ann), WIN) for _ in range(3))
    Game.objects.filter(pk=odd.pk).update(kind="golf")
    do_due_work()
    assert {result.game for result in Result.objects.all()} == set(others)
    try_until_set_aside(later)
    assert client.get("/healthz").status_code == 200

    client.force_login(mod)
    assert "1 background job kept failing" in client.get("/admin/").text
    assert "does not know the kind of game" in client.get("/admin/jobs/job/").text
    Game.objects.filter(pk=odd.pk).update(kind="practice")
    client.post("/admin/jobs/job/", {"action": "retry", "_selected_action": set_aside().get().pk})
    do_due_work()
    assert (Result.objects.count(), set_aside().count()) == (3, 0)


def test_the_list_hides_an_errors_message_and_a_rebuild_retries_the_job(
    ann, mod, client, later, monkeypatch
):
    enqueue(RANK_PLAYER, ann.id)
    with monkeypatch.context() as patched:
        patched.setattr("leaderboards.boards.sync_entries._publish", lambda *_: {}["Deal 6140"])
        try_until_set_aside(later)
    client.force_login(mod)
    page = client.get(f"/admin/jobs/job/{set_aside().get(key=ann.id).pk}/change/").text
    assert ("KeyError" in page, "Deal 6140" in page) == (True, False)
    call_command("rebuild", stdout=StringIO())
    assert not set_aside().exists()


def test_the_health_check_fails_while_no_result_is_taken(ann, client, later):
    play(practice(ann), WIN)
    later(61)
    answer = client.get("/healthz")
    assert (answer.status_code, "record_result" in answer.text) == (503, True)
    do_due_work()
    assert client.get("/healthz").status_code == 200


def test_the_health_check_fails_while_every_result_fails(ann, client, later, monkeypatch):
    for _ in range(3):
        play(practice(ann), WIN)
    with monkeypatch.context() as patched:
        patched.setattr(game_results, "result_of", lambda *_: 1 / 0)
        do_due_work()
    assert client.get("/healthz").status_code == 503
    later(2)
    do_due_work()
    assert client.get("/healthz").status_code == 200
