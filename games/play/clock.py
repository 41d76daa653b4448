"""The clock that timestamps commands."""

import time
from datetime import datetime, timedelta

from django.utils import timezone

# A smaller difference between the system clock and the monotonic clock is ordinary drift.
_MAX_DRIFT = timedelta(seconds=1)


class SteadyClock:
    """The system time, except that it keeps going if the system clock is set back.

    Otherwise, setting the system clock back would stop a game's clock.
    """

    def __init__(self) -> None:
        self._last_time, self._ticks = timezone.now(), time.monotonic()

    def now(self) -> datetime:
        system_time, ticks = timezone.now(), time.monotonic()
        expected = self._last_time + timedelta(seconds=ticks - self._ticks)
        if system_time < expected - _MAX_DRIFT:
            return expected
        self._last_time, self._ticks = system_time, ticks
        return system_time
