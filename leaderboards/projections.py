"""Everything that is derived from logs and rulings, in the order in which it is derived."""

from collections.abc import Iterator

from django.db import transaction

from games.infra.background import BackgroundTask
from games.infra.pubsub import Topic
from games.players.models import Player
from leaderboards.boards.day_summaries import summarize_stale_days
from leaderboards.boards.sync_entries import (
    delete_expired_entries,
    lock_entries_of,
    sync_entries,
    sync_pending_entries,
)
from leaderboards.puzzles.rating import update_puzzle_ratings
from leaderboards.ratings.rating import update_ratings
from leaderboards.results.game_results import record_pending_results
from leaderboards.results.race_results import record_race_results
from leaderboards.tournaments.updating import update_stale_standings

PROJECTIONS = [
    BackgroundTask(record_pending_results, wake_on=(Topic.ENDED,)),
    BackgroundTask(record_race_results),
    BackgroundTask(update_ratings),
    BackgroundTask(update_puzzle_ratings),
    BackgroundTask(update_stale_standings, wake_on=(Topic.RANKING_PENDING,)),
    BackgroundTask(sync_pending_entries, wake_on=(Topic.RANKING_PENDING,)),
    BackgroundTask(delete_expired_entries),
    # It reads a whole day's leaderboard, so it waits for its timer and takes many wins at once.
    BackgroundTask(summarize_stale_days, pause_factor=20),
]
"""Each depends only on those before it."""


def catch_up() -> None:
    """For commands and tests, which cannot wait for a server's background tasks."""
    for projection in PROJECTIONS:
        projection.catch_up()


def sync_all_players() -> Iterator[tuple[Player, bool]]:
    """Yields each player, and whether their entries were wrong (not merely waiting for a sync)."""
    for player_id in Player.objects.values_list("id", flat=True):
        with transaction.atomic():
            if (player := lock_entries_of(player_id)) is None:
                continue
            was_pending = player.pending_rankings.exists()
            was_wrong = sync_entries(player) and not (
                was_pending or player.pending_rankings.exists()
            )
        yield player, was_wrong
