"""Giving a player a name that nobody else has."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from django.db import IntegrityError, transaction

from games.players.models import BarredName, Player
from games.players.names import clean_name, friendly_name, name_key
from games.refusal import Refusal

T = TypeVar("T")

_NAME_DRAWS = 20


def with_free_name(name: str | None, store: Callable[[str], T]) -> T:
    """With no name, a friendly one is drawn. Raises `Refusal`."""
    names = (friendly_name() for _ in range(_NAME_DRAWS)) if name is None else [clean_name(name)]
    for candidate in names:
        if BarredName.objects.filter(name_key=name_key(candidate)).exists():
            continue
        with suppress(IntegrityError), transaction.atomic():
            return store(candidate)
    raise Refusal("name_taken", "That name is taken — choose another")


def rename(player: Player, name: str | None) -> None:
    try:
        with_free_name(name, lambda free: player.change(username=free))
    except Refusal:
        player.refresh_from_db()
        raise
