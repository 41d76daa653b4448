"""Packed logs: they read as they did before, and the database guards them as it does events."""

import json
import re
import threading
import time
import zlib

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction
from django.db.migrations.exceptions import IrreversibleError

from games import log
from games.store import triggers
from games.store.appending import Conflict, store
from games.store.models import Event, Game, PackedLog
from games.store.packing import pack
from games.store.reading import read_events, replay, stored_log
from leaderboards.moderation.auditing import audit
from leaderboards.results import packing_logs
from leaderboards.results.packing_logs import pack_verified_logs
from tests.support.cases import WIN
from tests.support.migrations import migrate_back
from tests.support.stored import at_once, daily, drop_triggers, finish, next_append, play, practice

EVERY_ACTION = [*WIN[:3], log.Undo(), log.Hint(), log.SetAutoplay(False), log.Restart()]


def packed_row(game):
    return pack(game.id, stored_log(game.id).rows, replay(game).state.hash)


def test_what_the_site_shows_of_a_game_is_the_same_byte_for_byte(client, ann):
    games = [finish(practice(ann), WIN), finish(practice(ann), [*EVERY_ACTION, log.Resign()])]

    def shown():
        cache.clear()
        ends = ("/log", "/notation", "")
        return [
            client.get(f"/api/v1/games/{game.id}{end}").content for game in games for end in ends
        ]

    before, texts = shown(), stored_log(games[0].id).texts()
    pack_verified_logs()
    assert (Event.objects.count(), PackedLog.objects.count()) == (0, 2)
    assert (shown(), stored_log(games[0].id).texts()) == (before, texts)
    assert b'"hash"' in before[0]
    assert [event["seq"] for event in read_events(games[1].id, after=6)] == [7, 8]
    assert read_events(games[1].id, after=8) == []
    assert [audit(game) for game in games] == [None, None]


def test_only_a_log_that_has_verified_and_is_unchanged_is_packed(ann, bob, tamper):
    running, unverified = play(practice(bob), WIN[:3]), practice(ann)
    changed, *intact = (finish(practice(ann), WIN) for _ in range(27))
    play(unverified, WIN)
    tamper(changed, 9, '"at_ms":9000', '"at_ms":8999')
    triggers.install("default", triggers.OF_LOGS)
    pack_verified_logs()
    assert set(PackedLog.objects.values_list("game", flat=True)) == {game.id for game in intact}
    assert all(game.events.exists() for game in (running, unverified, changed))
    assert "event 9" in str(audit(changed))


def test_a_log_that_the_database_refuses_holds_up_no_later_one(ann, caplog, monkeypatch):
    monkeypatch.setattr(packing_logs, "_GAMES_PER_TRANSACTION", 1)
    for _ in range(2):
        finish(practice(ann), WIN)
    renumbered, later = Game.objects.order_by("id")
    connection.check_constraints()
    drop_triggers()
    with connection.cursor() as cursor:
        renumber = "UPDATE store_event SET seq = 999 WHERE game_id = %s AND seq = %s"
        cursor.execute(renumber, [renumbered.id, len(WIN)])
    triggers.install("default", triggers.OF_LOGS)
    pack_verified_logs()
    assert (PackedLog.objects.get().game, renumbered.id in caplog.text) == (later, True)


def test_the_database_refuses_to_change_or_lose_a_packed_log(ann):
    finish(practice(ann), WIN)
    pack_verified_logs()
    connection.check_constraints()
    before = list(PackedLog.objects.values())
    copy = "INTO store_packedlog SELECT * FROM store_packedlog"
    for statement in [
        "UPDATE store_packedlog SET last_seq = 1",
        "DELETE FROM store_packedlog",
        f"INSERT OR REPLACE {copy}"
        if connection.vendor == "sqlite"
        else "TRUNCATE store_packedlog",
    ]:
        with pytest.raises(IntegrityError), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(statement)
    assert list(PackedLog.objects.values()) == before != []


def test_the_database_refuses_a_packed_log_that_lacks_events_or_has_others(ann):
    game = play(practice(ann), WIN[:-1])
    too_short = packed_row(game)
    play(game, WIN[-1:])
    (other := packed_row(game)).last_hash = "0" * 64
    for row in (too_short, other):
        with pytest.raises(IntegrityError, match="last stored event"), transaction.atomic():
            row.save(force_insert=True)
    assert game.events.count() == len(WIN) + 1


def test_a_late_append_still_fails(ann):
    game = practice(ann)
    late = next_append(game, [log.Resign()])
    finish(game, WIN)
    pack_verified_logs()
    with pytest.raises(Conflict):
        store(late)
    assert (replay(game).state.status, game.snapshot.status) == ("won", "won")


def test_an_append_that_waits_for_the_packing_to_commit_fails_too(committed_db, ann):
    game = practice(ann)
    late = next_append(game, [log.Resign()])
    row = packed_row(finish(game, WIN))
    has_packed = threading.Event()

    def pack_slowly():
        with transaction.atomic():
            row.save(force_insert=True)
            has_packed.set()
            time.sleep(0.3)

    def append():
        assert has_packed.wait(20)
        with pytest.raises(Conflict):
            store(late)

    parts = [pack_slowly, append]
    at_once(lambda: parts.pop()(), 2)
    assert (Event.objects.count(), replay(game).state.status) == (0, "won")


def test_several_processes_can_pack_at_once(committed_db, ann):
    games = [finish(practice(ann), WIN) for _ in range(5)]
    at_once(pack_verified_logs)
    assert Event.objects.count() == 0
    assert {replay(game).state.status for game in games} == {"won"}


@pytest.mark.parametrize(
    "change",
    [
        lambda data: zlib.compress(zlib.decompress(data).replace(b":9000", b":8999")),
        lambda data: zlib.compress(zlib.decompress(data).rpartition(b"\n")[0]),
        lambda data: data[:-9],
    ],
    ids=["edited", "shortened", "unreadable"],
)
def test_a_packed_log_that_was_changed_is_neither_shown_nor_ranked(client, ann, change):
    game = finish(practice(ann), WIN)
    pack_verified_logs()
    connection.check_constraints()
    drop_triggers()
    PackedLog.objects.update(data=change(bytes(game.packed_log.data)))
    assert client.get(f"/games/{game.id}").status_code == 503
    assert "Its log fails" in str(audit(game))


def test_a_page_has_the_same_events_but_for_their_hashes(client, ann):
    game = finish(practice(ann), [*EVERY_ACTION, log.Resign()])
    expected = [
        {name: one[name] for name in one.keys() - {"hash"}} for one in read_events(game.id, 0)
    ]
    pack_verified_logs()
    for _ in ("replayed", "cached"):
        [opening] = re.findall(
            r'id="opening"[^>]*>(.*?)</script>', client.get(f"/games/{game.id}").text
        )
        assert json.loads(opening)["state"]["events"] == expected


def test_a_player_who_starts_the_daily_again_gets_their_packed_game(client, ann):
    game = daily(ann)
    pack_verified_logs()
    client.force_login(ann)
    state = client.post("/daily/attempt", headers={"Accept": "application/json"}).json()["state"]
    assert (state["game"]["id"], len(state["events"])) == (game.id, len(WIN))


@pytest.mark.migrates
def test_no_migration_backwards_loses_a_packed_log(committed_db, ann):
    game = finish(practice(ann), WIN)
    pack_verified_logs()
    with pytest.raises(IrreversibleError, match="would lose the packed logs"):
        migrate_back("store", "0011_one_deadline")
    call_command("migrate", verbosity=0)
    assert replay(game).state.status == "won"
