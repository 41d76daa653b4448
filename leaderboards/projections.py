"""Everything that is derived from logs and rulings, in the order in which it is derived."""

from collections.abc import Iterator

from django.db import transaction

from games.jobs.queue import waiting
from games.jobs.running import do_due_work
from games.players.models import Player
from leaderboards.boards.sync_entries import (
    lock_entries_of,
    sync_entries,
)
from leaderboards.results.changes import RANK_PLAYER


def catch_up() -> None:
    """For commands and tests, which cannot wait for a server's background tasks."""
    do_due_work()


def sync_all_players() -> Iterator[tuple[Player, bool]]:
    """Yields each player, and whether their entries were wrong (not merely waiting for a sync)."""
    for player_id in Player.objects.values_list("id", flat=True):
        with transaction.atomic():
            if (player := lock_entries_of(player_id)) is None:
                continue
            was_pending = waiting(RANK_PLAYER).filter(key=player_id).exists()
            was_wrong = sync_entries(player) and not (
                was_pending or waiting(RANK_PLAYER).filter(key=player_id).exists()
            )
        yield player, was_wrong
