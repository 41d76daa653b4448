"""Bringing every projection level, for commands. A server does the same bit by bit."""

from collections.abc import Iterator

from games.players.models import Player
from leaderboards.ratings.rating import update_ratings
from leaderboards.results.races import settle_finished_races
from leaderboards.results.settling import settle_waiting_games
from leaderboards.standings.editions import new_edition
from leaderboards.standings.posting import drop_lapsed_entries, post, post_waiting
from leaderboards.standings.tallying import tally_stale_days


def catch_up() -> None:
    settle_waiting_games()
    settle_finished_races()
    update_ratings()
    while post_waiting():
        pass
    drop_lapsed_entries()
    tally_stale_days()


def repost_everyone() -> Iterator[tuple[Player, bool]]:
    """Yields each player, and whether their entries were not what their results had earned."""
    for player_id in Player.objects.values_list("id", flat=True):
        with new_edition():
            if (player := Player.objects.filter(id=player_id).first()) is None:
                continue
            was_due = player.unposted.exists()
            was_wrong = post(player) and not (was_due or player.unposted.exists())
        yield player, was_wrong
