"""A Redis that hangs, fills up, or outlives an upgrade."""

import shutil
import subprocess
import sys

import pytest
import yaml
from django.core.cache import cache
from redis import Redis
from redis.connection import Connection

from config import env
from games.players import rate_limits
from tests.support import services
from tests.support.cases import DEAL, WIN
from tests.support.programs import ROOT, eventually
from tests.support.site import Site, clean_environment


@pytest.fixture
def broker():
    with services.Redis() as server:
        yield server


@pytest.fixture
def waits(monkeypatch):
    """Has an item for each time that this process has waited for an answer from Redis."""
    calls, read = [], Connection.read_response

    def counting(*arguments, **options):
        calls.append(arguments)
        return read(*arguments, **options)

    monkeypatch.setattr(Connection, "read_response", counting)
    return calls


def test_the_cache_waits_once_for_a_redis_that_hangs_and_then_uses_it_again(
    broker, settings, waits
):
    settings.CACHES = env.caches(broker.url, "site")
    cache.set("page", "kept")
    with broker.hanging():
        waits.clear()
        assert [cache.get_or_set("page", "rendered") for _ in range(5)] == ["rendered"] * 5
        assert len(waits) == 1
    eventually(lambda: cache.get("page") == "kept")


def test_rate_limits_wait_once_for_a_redis_that_hangs_and_still_apply(broker, settings, waits):
    settings.REDIS_URL = broker.url
    rate_limits.DOWNLOADS.spend("player")
    with broker.hanging():
        waits.clear()
        for _ in range(9):
            rate_limits.DOWNLOADS.spend("player")
        assert len(waits) == 1
        with pytest.raises(rate_limits.RateLimited):
            rate_limits.DOWNLOADS.spend("player")


def test_while_redis_hangs_a_server_plays_says_so_and_stops(broker, tmp_path):
    with Site(tmp_path, REDIS_URL=broker.url) as site:
        eventually(broker.listeners)
        with broker.hanging():
            player = site.guest()
            player.join(player.practise(DEAL)).play(WIN)
            eventually(lambda: player.get(f"/deals/{DEAL}/leaderboard").json()["total"])
            eventually(lambda: "other processes will lag" in site.output())
            assert site.stop() == 0
    assert "Traceback" not in site.output()


def test_the_redis_of_compose_drops_old_entries_when_it_is_full():
    compose = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
    _, *options = compose["services"]["redis"]["command"]
    with services.Redis(*options) as server, Redis.from_url(server.url) as client:
        limit = client.info("memory")["maxmemory"]
        assert limit > 0
        for number in range(limit // 2**20 + 20):
            client.set(number, bytes(2**20), ex=3600)
        assert client.info("stats")["evicted_keys"] > 0


def test_nothing_cached_by_other_code_or_under_other_settings_is_read(broker, tmp_path):
    for package in ("config", "frontend", "games", "leaderboards"):
        shutil.copytree(ROOT / package, tmp_path / package)
    site = {
        "REDIS_URL": broker.url,
        "FREECELL_DATA_DIR": str(tmp_path),
        "PYTHONPATH": str(tmp_path),
    }
    add = "from django.core.cache import cache; print(cache.add('page', 1))"

    def is_a_miss(**settings):
        environment = clean_environment(DJANGO_SETTINGS_MODULE="config.settings", **site | settings)
        return subprocess.check_output([sys.executable, "-c", add], env=environment, cwd=tmp_path)

    assert [is_a_miss(), is_a_miss()] == [b"True\n", b"False\n"]
    for pattern in ("games/**/*.py", "frontend/**/*.html", "frontend/**/*.css", "frontend/**/*.mo"):
        with min(tmp_path.glob(pattern)).open("a") as file:
            file.write("\n")
        assert is_a_miss() == b"True\n", pattern
    assert is_a_miss(FREECELL_URL="http://cards.example") == b"True\n"
    assert is_a_miss(SECRET_KEY="of another site") == b"True\n"
