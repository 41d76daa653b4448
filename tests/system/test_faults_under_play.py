"""Faults, while bots play through two servers on PostgreSQL and Redis.

After each, no acknowledged move is lost, none is stored twice, each game has its one result, the
spectators have the whole log, and nobody has helped the servers back.
"""

import signal
import sys
import time
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import psutil
import psycopg
import pytest

from games import rules
from tests.support import services
from tests.support.bots import Bot, Crowd
from tests.support.cases import DEAL
from tests.support.programs import ROOT, eventually
from tests.support.raw_socket import MASKED_SYNC, open_raw
from tests.support.site import Site


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        database, broker = map(stack.enter_context, (services.PostgreSQL(), services.Redis()))
        url = database.new_database(migrated=True)
        settings = {"DATABASE_URL": url, "REDIS_URL": broker.url}
        folder = tmp_path_factory.mktemp("cluster")
        sites = [Site(folder, cwd=ROOT, **settings) for _ in range(2)]
        for site in sites:
            site.program = [sys.executable, "-m", "tests.support.stepping_clock"]
            stack.enter_context(site)
        yield SimpleNamespace(database=database, broker=broker, sites=sites, url=url)
        assert "Games audited" in sites[0].manage("audit")
        assert not [
            line for site in sites for line in site.output().splitlines() if "Traceback" in line
        ]


@pytest.fixture
def crowd(cluster):
    playing = Crowd(cluster.sites)
    yield playing
    # After a failure, its bots must not play on into the next test.
    for bot in playing.bots:
        bot.finishing.set()


def assert_recovered_with_nothing_lost(cluster, crowd):
    crowd.assert_nothing_is_lost()
    for site in cluster.sites:
        eventually(lambda site=site: health_of(site) == 200)
    results = "SELECT count(*) FROM results_result WHERE game_id = ANY(%s)"
    assert sql(cluster, results, [bot.game for bot in crowd.bots]) == (len(crowd.bots),)


def sql(cluster, statement, *parameters):
    with psycopg.connect(cluster.url, autocommit=True) as session:
        cursor = session.execute(statement, parameters or None)
        return cursor.description and cursor.fetchone()


def health_of(site):
    return site.visitor().request("GET", "/healthz").status_code


def test_each_server_in_turn_is_killed(cluster, crowd):
    for site in cluster.sites:
        site.stop(signal.SIGKILL)
        crowd.keeps_playing()
        site.start()
    assert_recovered_with_nothing_lost(cluster, crowd)


def test_each_server_in_turn_drains(cluster, crowd):
    for site in cluster.sites:
        assert site.stop() == 0
        crowd.keeps_playing()
        site.start()
    assert {code for one in crowd.bots + crowd.spectators for code in one.closings} == {4503}
    assert_recovered_with_nothing_lost(cluster, crowd)


def test_redis_restarts(cluster, crowd):
    cluster.broker.stop()
    crowd.keeps_playing()
    assert cluster.sites[0].guest().id
    cluster.broker.start()
    eventually(lambda: cluster.broker.listeners() == 2)
    assert not any(bot.refusals for bot in crowd.bots)
    assert_recovered_with_nothing_lost(cluster, crowd)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGQUIT], ids=["in order", "by a crash"])
def test_postgresql_restarts(cluster, crowd, how):
    cluster.database.stop(how)
    crowd.wait_until_refused_as("unavailable")
    cluster.database.start()
    crowd.keeps_playing()
    assert_recovered_with_nothing_lost(cluster, crowd)


def test_both_servers_crash_between_the_last_event_and_its_result(cluster, crowd):
    with psycopg.connect(cluster.url) as obstacle:
        obstacle.execute("LOCK results_result IN SHARE MODE")
        crowd.finish()
        for site in cluster.sites:
            site.stop(signal.SIGKILL)
        assert sql(cluster, "SELECT count(*) FROM jobs_job WHERE kind = 'record_result'") == (4,)
    for site in cluster.sites:
        site.start()
    assert_recovered_with_nothing_lost(cluster, crowd)


def test_the_database_is_full(cluster, crowd):
    sql(cluster, services.DISK_IS_FULL)
    crowd.wait_until_refused_as("unavailable")
    assert 503 in map(health_of, cluster.sites)
    sql(cluster, "DROP TRIGGER no_room ON store_event")
    crowd.keeps_playing()
    assert_recovered_with_nothing_lost(cluster, crowd)


def test_the_database_is_read_only(cluster, crowd):
    for setting in ("on", "off"):
        sql(cluster, f"ALTER SYSTEM SET default_transaction_read_only = {setting}")
        sql(cluster, "SELECT pg_reload_conf()")
        crowd.wait_until_refused_as("unavailable")
    crowd.keeps_playing()
    assert_recovered_with_nothing_lost(cluster, crowd)


def test_the_same_game_is_played_through_both_servers(cluster, crowd, monkeypatch):
    twins = {
        bot: [player.on(site).join(bot.game) for site in cluster.sites]
        for player, bot in zip(crowd.players, crowd.bots, strict=True)
    }

    def send_thrice(bot, command, send=Bot.send):
        for socket in twins[bot]:
            socket.send(command)
        send(bot, command)

    monkeypatch.setattr(Bot, "send", send_thrice)
    crowd.keeps_playing()
    crowd.finish()
    for sockets in twins.values():
        for socket in sockets:
            socket.until(lambda frame: frame["game"]["status"] == "won")
    assert_recovered_with_nothing_lost(cluster, crowd)


def test_a_spectator_never_reads(cluster, crowd):
    site = cluster.sites[0]
    player = site.guest()
    game, card = player.practise(DEAL, autoplay=False), rules.deal(DEAL).columns[0][-1]
    for first in range(1, 1500, 250):
        player.join(game).play([rules.Move(card, cell) for cell in "ab" * 125], first)
    with ExitStack() as stack:
        for bot in crowd.bots:
            stack.enter_context(open_raw(site, bot.game))
        deaf = stack.enter_context(open_raw(site, game))

        def is_cut_off():
            with suppress(ConnectionError):
                return deaf.sendall(MASKED_SYNC * 5)
            return True

        eventually(lambda: time.sleep(0.3) or is_cut_off())
        crowd.keeps_playing()
    assert_recovered_with_nothing_lost(cluster, crowd)


def test_a_client_floods(cluster, crowd):
    for site in cluster.sites:
        server = psutil.Process(site.process.pid)
        before = server.memory_info().rss
        with open_raw(site, crowd.bots[0].game) as flooder, pytest.raises(ConnectionError):
            flooder.sendall(MASKED_SYNC * 10**7)
        crowd.keeps_playing()
        assert server.memory_info().rss - before < 100 * 2**20
    assert not any(bot.refusals for bot in crowd.bots)
    assert_recovered_with_nothing_lost(cluster, crowd)


def test_the_clock_steps_back(cluster, crowd):
    for site in cluster.sites:
        site.process.send_signal(signal.SIGUSR1)
    crowd.keeps_playing()
    marks = [bot.events[-1]["at_ms"] for bot in crowd.bots]
    time.sleep(1.5)
    crowd.assert_nothing_is_lost()
    assert all(
        bot.events[-1]["at_ms"] > mark + 1000 for bot, mark in zip(crowd.bots, marks, strict=True)
    )
    for site in cluster.sites:
        assert site.stop() == 0
        site.start()
    assert_recovered_with_nothing_lost(cluster, crowd)
