"""How often one address may make guests or fail to sign in, counted in this process."""

from django.conf import settings
from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from games.refusal import Refusal

counts = MemoryStorage()
_limiter = MovingWindowRateLimiter(counts)


class Throttle:
    def __init__(self, name: str, rate: str, message: str) -> None:
        self._name, self._rate, self._message = name, parse(rate), message

    def check(self, *key: str) -> None:
        if settings.FREECELL_RATE_LIMITS and not _limiter.test(self._rate, self._name, *key):
            raise Refusal("too_fast", self._message)

    def count(self, *key: str) -> None:
        _limiter.hit(self._rate, self._name, *key)


NEW_GUESTS = Throttle(
    "guests", "600/hour", "This address has made 600 guests within an hour — try again later"
)
FAILED_SIGN_INS = Throttle(
    "sign-ins", "10/5 minutes", "Too many failed sign-ins — try again in five minutes"
)
