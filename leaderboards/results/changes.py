"""Queueing the leaderboard and rating updates that a new result or a ruling requires."""

from collections.abc import Iterable

from django.db.models import Q

from games.infra.pubsub import Topic, hub
from games.jobs.queue import enqueue
from games.players.models import Player
from games.races.models import Race, Racer
from games.store.models import Game
from games.tournaments.models import Entrant
from leaderboards.results.models import RaceResult

RANK_PLAYER = "rank_player"
"""The job that updates a player's leaderboard entries. Its key is the player's id.

Its detail is the kind of game that changed, if only one did, and then after a colon the game's id,
if the only change is its new result.
"""


def queue_game_for_ranking(game: Game, *, is_new: bool = False) -> None:
    """Call this when the game's result is new, has changed, or was ruled on."""
    queue_players_for_ranking([game.player_id], game.kind, game.id if is_new else "")
    if game.mode.in_races and hasattr(game, "racer"):
        _queue_races(Q(game=game))
    if game.mode.in_tournaments:
        Entrant.objects.filter(games__game=game).update(stale=True)


def queue_all_games_for_ranking(player: Player) -> None:
    queue_players_for_ranking([player.id])
    _queue_races(Q(player=player))
    player.entrants.update(stale=True)


def queue_players_for_ranking(
    player_ids: Iterable[str], kind: str = "", new_result_id: str = ""
) -> None:
    enqueue(RANK_PLAYER, *player_ids, detail=f"{kind}:{new_result_id}")


def lock_ratings() -> None:
    """Hold a lock on all ratings until the transaction ends.

    The lock is the row of the first public race: any row would do, and that one never changes.
    """
    public = Race.objects.filter(public=True, dealt=True)
    public.select_for_update(no_key=True).order_by("starts_at", "id").first()


def _queue_races(racers: Q) -> None:
    race_ids = Racer.objects.filter(racers).values_list("race_id", flat=True)
    rated = RaceResult.objects.filter(race__in=race_ids, race__public=True)
    if race_ids and rated.exists():
        lock_ratings()
        rated.update(awaits_rating=True)
    for race_id in race_ids:
        hub.publish_on_commit(Topic.RACE, race_id)
