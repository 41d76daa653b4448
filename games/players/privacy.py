"""How an app says what it stores about a player. It lists this in `personal_data.py`, as `DATA`."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Q

from games.infra.declarations import declared
from games.players.models import Player

IDLE_GUEST_LIFETIME = timedelta(days=7)


class PersonalData(NamedTuple):
    export: Callable[[Player], dict[str, Any]]
    """Its part of the player's download. It names no other player."""
    erase: Callable[[Player], None] = lambda player: None
    """Deletes what it can, and takes the player out of all that is still to come."""
    players_with_data: Callable[[], Q] = Q
    """A filter for the players who have something here that keeps an idle guest from deletion."""


def personal_data_by_app() -> list[PersonalData]:
    return declared("personal_data", "DATA")
