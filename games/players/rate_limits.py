"""Rate limits on creating guests, starting games and so on. django-allauth limits signing in.

With Redis, all processes share the counts. Each process also keeps its own, so that the limits
still apply and the site still works while Redis is down.
"""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from django.conf import settings
from limits import parse
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import MovingWindowRateLimiter
from redis import RedisError

from games.infra.redis_breaker import Breaker
from games.refusal import Refusal, gettext_noop

_REDIS_TIMEOUT_S = 0.5

counts = MemoryStorage()


class RateLimited(Refusal):
    def __init__(self, message: str, retry_after_s: int | None = None) -> None:
        super().__init__("too_fast", message)
        self.retry_after_s = retry_after_s


class RateLimit:
    def __init__(self, name: str, rate: str, message: str) -> None:
        self._name, self._rate, self._message = name, parse(rate), message

    def check(self, *key: str) -> None:
        for wait_s in _with_each_limiter(lambda limiter: self._seconds_to_wait(limiter, key)):
            if wait_s:
                raise RateLimited(self._message, wait_s)

    def count(self, *key: str) -> None:
        _with_each_limiter(lambda limiter: limiter.hit(self._rate, self._name, *key))

    def spend(self, *key: str) -> None:
        self.check(*key)
        self.count(*key)

    def _seconds_to_wait(self, limiter: MovingWindowRateLimiter, key: tuple[str, ...]) -> int:
        if limiter.test(self._rate, self._name, *key):
            return 0
        window = limiter.get_window_stats(self._rate, self._name, *key)
        return max(1, math.floor(window.reset_time - time.time()) + 1)


def _with_each_limiter(use: Callable[[MovingWindowRateLimiter], int]) -> list[int]:
    """The answers from this process's counts and, if Redis works, from the shared ones."""
    if not settings.FREECELL_RATE_LIMITS:
        return []
    answers = [use(MovingWindowRateLimiter(counts))]
    if settings.REDIS_URL:
        shared, breaker = _shared_limiter(settings.REDIS_URL)
        with suppress(RedisError), breaker.call():
            answers.append(use(shared))
    return answers


@cache
def _shared_limiter(url: str) -> tuple[MovingWindowRateLimiter, Breaker]:
    storage = RedisStorage(
        url,
        key_prefix=f"{settings.REDIS_PREFIX}-limits",
        socket_timeout=_REDIS_TIMEOUT_S,
        socket_connect_timeout=_REDIS_TIMEOUT_S,
    )
    return MovingWindowRateLimiter(storage), Breaker()


NEW_GUESTS = RateLimit(
    "guests",
    "600/hour",
    gettext_noop("This IP address has created 600 guests in an hour — try again later"),
)
REPORTS = RateLimit(
    "reports", "30/hour", gettext_noop("You have sent 30 reports in an hour — try again later")
)
DOWNLOADS = RateLimit(
    "downloads", "10/hour", gettext_noop("You have made ten downloads in an hour — try again later")
)
STARTS = RateLimit(
    "starts", "30/minute", gettext_noop("You have started 30 games in a minute — wait a moment")
)
STARTS_PER_IP = RateLimit(
    "ip-starts",
    "600/minute",
    gettext_noop("This IP address has started 600 games in a minute — wait a moment"),
)
NEW_ROOMS = RateLimit(
    "rooms", "30/minute", gettext_noop("You have made 30 rooms in a minute — wait a moment")
)
NEW_ROOMS_PER_IP = RateLimit(
    "ip-rooms",
    "600/hour",
    gettext_noop("This IP address has made 600 rooms in an hour — try again later"),
)


def count_start(player_id: str, ip: str) -> None:
    """Before a game that a player starts alone."""
    _spend_both(STARTS, player_id, STARTS_PER_IP, ip)


def count_room(player_id: str, ip: str) -> None:
    """Before a room is made, which draws a proved deal."""
    _spend_both(NEW_ROOMS, player_id, NEW_ROOMS_PER_IP, ip)


def _spend_both(per_player: RateLimit, player_id: str, per_ip: RateLimit, ip: str) -> None:
    """A request that one limit refuses does not use up the other."""
    per_ip.check(ip)
    per_player.spend(player_id)
    per_ip.count(ip)
