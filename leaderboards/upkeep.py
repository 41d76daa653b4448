"""Everything that is derived from logs and rulings, in the order in which it is derived."""

from collections.abc import Iterator

from games.live.hub import Topic
from games.live.jobs import BackgroundTask
from games.players.models import Player
from leaderboards.ratings.rating import update_ratings
from leaderboards.results.races import settle_finished_races
from leaderboards.results.settling import settle_waiting_games
from leaderboards.standings.editions import new_edition
from leaderboards.standings.posting import drop_lapsed_entries, post, post_waiting
from leaderboards.standings.tallying import tally_stale_days

PROJECTIONS = [
    BackgroundTask(settle_waiting_games, wake_on=(Topic.ENDED,)),
    BackgroundTask(settle_finished_races),
    BackgroundTask(update_ratings),
    BackgroundTask(post_waiting, wake_on=(Topic.UNPOSTED,)),
    BackgroundTask(drop_lapsed_entries),
    # It reads a whole day's leaderboard, which takes long on a crowded day.
    BackgroundTask(tally_stale_days, wake_on=(Topic.BOARDS,), pause_factor=20),
]
"""Each depends only on those before it."""


def catch_up() -> None:
    """For commands and tests, which cannot wait for a server's background tasks."""
    for projection in PROJECTIONS:
        projection.catch_up()


def repost_everyone() -> Iterator[tuple[Player, bool]]:
    """Yields each player, and whether their entries were not what their results had earned."""
    for player_id in Player.objects.values_list("id", flat=True):
        with new_edition():
            if (player := Player.objects.filter(id=player_id).first()) is None:
                continue
            was_due = player.unposted.exists()
            was_wrong = post(player) and not (was_due or player.unposted.exists())
        yield player, was_wrong
