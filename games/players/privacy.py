"""How an app says what it stores about a player. It lists this in `personal_data.py`, as `DATA`."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from games.infra.declarations import declared
from games.players.models import Player

IDLE_GUEST_LIFETIME = timedelta(days=7)


class PersonalData(NamedTuple):
    export: Callable[[Player], dict[str, Any]] = lambda player: {}
    """Its part of the player's download. It names no other player."""
    erase: Callable[[Player], None] = lambda player: None
    """Deletes what it can, and takes the player out of all that is still to come."""
    players_with_data: Callable[[], Q] = Q
    """A filter for the players who have something here that keeps an idle guest from deletion."""
    second_attempts: Callable[[Player, Player], Iterable[str]] = lambda guest, account: ()
    """The ids of a guest's games that cannot count for the account that adopts it."""
    adopt: Callable[[Player, Player], None] = lambda guest, account: None
    """Gives the account what the guest has. Doing it twice must change nothing.

    By then the guest's only games are its second attempts. What belongs to those stays with it.
    """


def personal_data_by_app() -> list[PersonalData]:
    return declared("personal_data", "DATA")


def hand_over(rows: QuerySet[Any], guest: Player, account: Player, one_for_each: str) -> None:
    """Give the account the guest's rows, but for those where it has one with the same field."""
    taken = rows.filter(player=account).values(one_for_each)
    rows.filter(player=guest).exclude(**{f"{one_for_each}__in": taken}).update(player=account)
