"""Real processes that are stopped, killed, or blocked by their database."""

import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from subprocess import TimeoutExpired

import psutil
import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from games import log
from tests.support import services
from tests.support.bots import Crowd
from tests.support.cases import DEAL, WIN
from tests.support.programs import eventually
from tests.support.site import Site, commands

FIRST, SECOND = commands(WIN[:2])


def test_every_acknowledged_move_survives_a_kill(backend, tmp_path):
    with Site(tmp_path, **backend()) as site:
        player = site.guest()
        games = [player.practise(DEAL) for _ in range(5)]
        sockets = [player.join(game) for game in games]
        acknowledged = [socket.play(WIN[:20]) for socket in sockets]
        for socket in sockets:
            for command in commands(WIN[20:40], first=21):
                socket.send(command)
        acknowledged[0] += sockets[0].receive()["events"]
        site.stop(signal.SIGKILL)

        site.start()
        for game, events in zip(games, acknowledged, strict=True):
            socket = player.join(game)
            assert socket.state["events"][: len(events)] == events
            socket.play(WIN[20:], first=21)
            assert log.verify(player.get(f"/games/{game}/log").json()).seq == len(WIN)


def test_a_game_that_ended_just_before_a_crash_gets_its_result_at_start_up(tmp_path):
    with Site(tmp_path) as site:
        player = site.guest()
        game = player.practise(DEAL)
        player.join(game).play(WIN)
        site.stop(signal.SIGKILL)
        with closing(sqlite3.connect(tmp_path / "arena.sqlite3")) as database, database:
            database.execute("DELETE FROM results_result")
            database.execute(
                "INSERT INTO jobs_job (kind, key, due_at) VALUES ('record_result', ?, datetime())",
                [game],
            )
        site.start()
        assert eventually(lambda: player.get(f"/deals/{DEAL}/leaderboard").json()["me"])["won"]


def test_a_move_is_not_acknowledged_until_it_is_committed(tmp_path):
    with Site(tmp_path) as site:
        player = site.guest()
        socket = player.join(player.practise(DEAL))
        with closing(sqlite3.connect(tmp_path / "arena.sqlite3")) as database:
            database.execute("BEGIN IMMEDIATE")
            socket.send(FIRST)
            with pytest.raises(TimeoutError):
                socket.raw.recv(timeout=1)
        assert socket.receive()["events"][0]["id"] == "m1"


@pytest.fixture
def broker():
    with services.Redis() as server:
        yield server


@pytest.fixture
def pair(postgresql, broker, tmp_path, request):
    """Two processes of one site, started at once."""
    database = postgresql.new_database(migrated=getattr(request, "param", "") != "empty")
    environment = {"DATABASE_URL": database, "REDIS_URL": broker.url}
    sites = [Site(tmp_path, **environment), Site(tmp_path, **environment)]
    for site in sites:
        site.launch()
    try:
        for site in sites:
            site.wait_until_ready()
        yield sites
    finally:
        for site in sites:
            site.__exit__()


@pytest.mark.parametrize("pair", ["empty"], indirect=True)
def test_two_processes_make_one_daily_and_cannot_fork_a_game(pair):
    players = [site.guest() for site in pair]
    with ThreadPoolExecutor() as threads:
        one, other = threads.map(lambda player: player.post("/daily/attempt").json(), players)
    assert one["board"] == other["board"]

    game = players[0].practise(DEAL)
    tabs = [players[0].on(site).join(game) for site in pair]
    for command in commands(WIN):
        for tab, name in zip(tabs, "xy", strict=True):
            tab.send(command | {"id": name + command["id"]})
    for tab in tabs:
        tab.until(lambda frame: frame.get("game", {}).get("status") == "won")
    assert log.verify(players[0].get(f"/games/{game}/log").json()).seq == len(WIN)
    assert eventually(lambda: players[1].get(f"/deals/{DEAL}/leaderboard").json()["total"]) == 1


def test_a_spectator_on_another_process_follows_with_redis_or_without(pair, broker):
    player = pair[0].guest()
    game = player.practise(DEAL)
    socket, spectator = player.join(game), pair[1].visitor().join(game)
    with broker.subscription() as notifications:
        assert socket.play(WIN[:5]) == spectator.events_up_to(5)
        eventually(lambda: game.encode() in (notifications.get_message() or {}).get("data", b""))
    broker.stop()
    assert socket.play(WIN[5:10], first=6) == spectator.events_up_to(10)
    assert player.request("GET", "/healthz").status_code == 200
    broker.start()
    eventually(lambda: broker.listeners() == 2)
    assert socket.play(WIN[10:], first=11) == spectator.events_up_to(len(WIN))


def test_a_server_that_starts_before_redis_plays_and_subscribes_later(broker, tmp_path):
    broker.stop()
    with Site(tmp_path, REDIS_URL=broker.url) as site:
        player = site.guest()
        assert player.join(player.practise(DEAL)).ask(FIRST)["type"] == "events"
        broker.start()
        assert eventually(broker.listeners) == 1


def test_while_postgresql_is_down_moves_are_refused_and_later_accepted(stoppable_postgresql):
    database, site = stoppable_postgresql
    player = site.guest()
    socket = player.join(player.practise(DEAL))
    socket.ask(FIRST)
    database.stop()
    assert socket.ask(SECOND)["code"] == "unavailable"
    assert player.request("GET", "/healthz").status_code == 503
    database.start()
    assert eventually(lambda: socket.ask(SECOND).get("game"))["seq"] == 2


def test_a_full_disk_refuses_moves_on_sqlite_until_there_is_room(tmp_path):
    with Site(tmp_path) as site:
        crowd, server = Crowd([site]), psutil.Process(site.process.pid)
        unlimited = server.rlimit(psutil.RLIMIT_FSIZE)
        server.rlimit(psutil.RLIMIT_FSIZE, (0, unlimited[1]))
        crowd.wait_until_refused_as("unavailable")
        assert site.visitor().request("GET", "/healthz").status_code == 503
        assert site.visitor().post("/players").status_code == 503
        server.rlimit(psutil.RLIMIT_FSIZE, unlimited)
        crowd.assert_nothing_is_lost()


def test_sigterm_answers_what_has_arrived_before_it_closes(tmp_path):
    with Site(tmp_path) as site, ThreadPoolExecutor() as threads:
        player = site.guest()
        socket = player.join(player.practise(DEAL))
        with closing(sqlite3.connect(tmp_path / "arena.sqlite3")) as database:
            database.execute("BEGIN IMMEDIATE")
            socket.send(FIRST)
            request = threads.submit(site.visitor().post, "/players")
            with pytest.raises(TimeoutError):
                request.result(timeout=1)
            site.process.terminate()
            with pytest.raises(TimeoutExpired):
                site.process.wait(1)
        assert (socket.receive()["events"][0]["id"], request.result().status_code) == ("m1", 201)
        with pytest.raises(ConnectionClosed, match="4503"):
            socket.receive()
        assert site.process.wait(30) == 0


def test_a_server_starts_during_a_vacuum_and_health_fails_only_if_moves_are_blocked(
    postgresql, tmp_path
):
    site = Site(tmp_path, DATABASE_URL=(url := postgresql.new_database(migrated=True)))
    # A start that waited for a lock would fail instead of hanging this test.
    site.environment["PGOPTIONS"] = "-c lock_timeout=10s"
    with psycopg.connect(url) as other:
        tables = other.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        names = ", ".join(name for (name,) in tables)
        other.execute(f"LOCK {names} IN SHARE UPDATE EXCLUSIVE MODE")
        with site:
            player = site.guest()
            socket = player.join(player.practise(DEAL))
            assert socket.ask(FIRST)["type"] == "events"
            assert player.request("GET", "/healthz").status_code == 200

            # This is the lock that CREATE INDEX takes.
            other.execute("LOCK store_event IN SHARE MODE")
            assert player.request("GET", "/healthz").status_code == 503
            other.rollback()
            assert player.request("GET", "/healthz").status_code == 200


def test_migrate_turns_a_disabled_trigger_back_on(postgresql, tmp_path):
    site = Site(tmp_path, DATABASE_URL=(url := postgresql.new_database(migrated=True)))
    with psycopg.connect(url, autocommit=True) as other:
        other.execute("ALTER TABLE store_event DISABLE TRIGGER event_no_update")
        site.manage("migrate")
        with pytest.raises(psycopg.IntegrityError, match="append-only"):
            other.execute("UPDATE store_event SET seq = 0")
