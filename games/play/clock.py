"""The time by which commands are stamped."""

import time
from datetime import datetime, timedelta

from django.utils import timezone

# Less than this is the two clocks' ordinary drift.
_A_STEP = timedelta(seconds=1)


class SteadyClock:
    """The machine's time, but it runs on if that is set back, which would stop a game's clock."""

    def __init__(self) -> None:
        self._read, self._ticks = timezone.now(), time.monotonic()

    def now(self) -> datetime:
        shown, ticks = timezone.now(), time.monotonic()
        expected = self._read + timedelta(seconds=ticks - self._ticks)
        if shown < expected - _A_STEP:
            return expected
        self._read, self._ticks = shown, ticks
        return shown
