import socket

from django.core.cache import cache

from config import env


def test_sites_that_share_a_redis_have_separate_caches(redis, settings):
    settings.CACHES = env.caches(redis.url, "one")
    cache.set("page", "of the first site")
    settings.CACHES = env.caches(redis.url, "another")
    assert cache.get("page") is None
    settings.CACHES = env.caches(redis.url, "one")
    assert cache.get("page") == "of the first site"


def test_while_redis_is_down_every_read_is_a_miss(settings):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        settings.CACHES = env.caches(f"redis://127.0.0.1:{not_listening.getsockname()[1]}", "one")
        cache.set("page", "lost")
        assert cache.get_many(["page"]) == {}
        assert cache.get_or_set("page", "rendered again") == "rendered again"
