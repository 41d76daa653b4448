"""Drawing a deal that is known to be winnable, from a secure random source."""

import secrets
from collections.abc import Callable

from games.rules import UNWINNABLE_DEALS

LAST_KNOWN_DEAL = 1_000_000


def draw_deal(unsuitable: Callable[[int], bool]) -> int:
    while True:
        deal = secrets.randbelow(LAST_KNOWN_DEAL) + 1
        if deal not in UNWINNABLE_DEALS and not unsuitable(deal):
            return deal
