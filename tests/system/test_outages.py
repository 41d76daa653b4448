"""Which times a real server believes, around real outages."""

import signal
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta

import psutil
import psycopg
import pytest

from games import log
from tests.support import services
from tests.support.cases import DEAL, WIN
from tests.support.programs import eventually
from tests.support.site import Site, commands

MOVES = commands(WIN[:3])
RECORDED = "No server could take moves"
# The heartbeat before an outage is up to a second old, and a busy machine makes it later.
HEARTBEAT_MS = 2500


def claim(player, game, seq, at_ms):
    """Send a move as a browser does: until it is stored. Returns its event."""

    def attempt():
        socket = player.connect(f"/games/{game}")
        is_open = socket.receive()["type"] == "state"
        return is_open and socket.ask(MOVES[seq - 1] | {"at_ms": at_ms}).get("events")

    return eventually(attempt)[0]


def clock_ms(player, game):
    return player.get(f"/games/{game}").json()["elapsed_ms"]


def test_a_false_time_gains_no_more_than_the_outage(backend, tmp_path):
    with Site(tmp_path, **backend()) as site:
        player = site.guest()
        game = player.practise(DEAL)
        time.sleep(1)
        assert claim(player, game, 1, at_ms=0)["at_ms"] >= 1000

        time.sleep(4)
        asked_at, began_ms = time.monotonic(), clock_ms(player, game)
        site.stop(signal.SIGKILL)
        killed_by_ms = began_ms + (time.monotonic() - asked_at) * 1000
        time.sleep(2)
        site.start()
        during = claim(player, game, 2, at_ms=-5)
        assert began_ms - HEARTBEAT_MS < during["at_ms"] <= killed_by_ms
        assert during["outage_delay_ms"] > 2000

        time.sleep(10)
        after = claim(player, game, 3, at_ms=during["at_ms"])
        assert after["at_ms"] > began_ms + 12_000
        assert "outage_delay_ms" not in after
        assert log.verify(player.get(f"/games/{game}/log").json()).seq == 3


def test_a_server_that_restarts_beside_another_is_no_outage(postgresql, redis, tmp_path):
    settings = {"DATABASE_URL": postgresql.new_database(migrated=True), "REDIS_URL": redis.url}
    with Site(tmp_path, **settings) as one, Site(tmp_path, **settings) as two:
        player = one.guest()
        game = player.practise(DEAL)
        one.stop(signal.SIGKILL)
        time.sleep(3)
        one.start()
        assert claim(player, game, 1, at_ms=0)["at_ms"] > 3000

        for how in (signal.SIGSTOP, signal.SIGCONT):
            for site in (one, two):
                site.process.send_signal(how)
            time.sleep(6 if how == signal.SIGSTOP else 0)
        assert claim(player.on(two), game, 2, at_ms=0)["outage_delay_ms"] > 5000
        assert (one.output() + two.output()).count(RECORDED) == 1


def test_a_long_transaction_on_sqlite_is_no_outage(tmp_path):
    with Site(tmp_path) as site:
        player = site.guest()
        game = player.practise(DEAL)
        with closing(sqlite3.connect(tmp_path / "arena.sqlite3")) as database:
            database.execute("BEGIN IMMEDIATE")
            time.sleep(6)
        assert claim(player, game, 1, at_ms=0)["at_ms"] > 6000
        assert RECORDED not in site.output()


@pytest.fixture(params=["sqlite is full", "postgresql is down", "postgresql is full"])
def failing(request, tmp_path):
    """A site, and the functions that break its database and mend it."""
    if request.param == "sqlite is full":
        with Site(tmp_path) as site:
            server = psutil.Process(site.process.pid)
            usual = server.rlimit(limit := psutil.RLIMIT_FSIZE)
            yield (
                site,
                lambda: server.rlimit(limit, (0, usual[1])),
                lambda: server.rlimit(limit, usual),
            )
        return
    database, site = request.getfixturevalue("stoppable_postgresql")

    def run(statement):
        with psycopg.connect(site.environment["DATABASE_URL"]) as session:
            session.execute(statement)

    if request.param == "postgresql is down":
        yield site, database.stop, database.start
    else:
        yield (
            site,
            lambda: run(services.DISK_IS_FULL),
            lambda: run("DROP FUNCTION no_room CASCADE"),
        )


def test_a_move_and_a_close_wait_for_a_database_that_fails(failing):
    site, fail, mend = failing
    player = site.guest()

    def new_game(seconds):
        closes_at = datetime.now(UTC) + timedelta(seconds=seconds)
        opens_at = datetime.now(UTC) - timedelta(minutes=1)
        window = {"opens_at": opens_at.isoformat(), "closes_at": closes_at.isoformat()}
        cup = player.post("/tournaments", name="Cup", format="set", **window)
        return closes_at, player.post(f"/tournaments/{cup.json()['id']}/next").json()["id"]

    # The first draw starts the solver's process, which must not use up the short window.
    new_game(600)
    closes_at, game = new_game(8)
    socket = player.join(game)
    resign = {"type": "resign", "id": "r", "seq": 1, "at_ms": clock_ms(player, game) + 1000}
    fail()
    while datetime.now(UTC) < closes_at + timedelta(seconds=2):
        assert socket.ask(resign)["code"] == "unavailable"
        time.sleep(1)
    # Where the database can still be read, the deal must stay sealed.
    assert site.visitor().get(f"/games/{game}").json().get("board") is None
    mend()
    [event] = eventually(lambda: socket.ask(resign).get("events"))
    assert event["type"] == "resigned"
    assert resign["at_ms"] <= event["at_ms"] < resign["at_ms"] + HEARTBEAT_MS
