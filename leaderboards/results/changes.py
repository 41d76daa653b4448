"""Queueing the leaderboard and rating updates that a new result or a ruling requires."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Q
from django.utils import timezone

from games.competitions.changes import competitions_of, queue_standings
from games.competitions.models import Competition
from games.infra.pubsub import Topic, hub
from games.jobs.queue import enqueue
from games.players.models import Player
from games.races.models import Racer
from games.races.starting import RECORD_RACE
from games.store.models import Game

RANK_PLAYER = "rank_player"
"""The job that updates a player's leaderboard entries. Its key is the player's id.

Its detail is the kind of game that changed, if only one did, and then after a colon the game's id,
if the only change is its new result.
"""
RATE_RACES = "rate_races"
"""The job that rates the races that ended at or after the time in its detail, or else all."""


def queue_game_for_ranking(game: Game, *, is_new: bool = False) -> None:
    """Call this when the game's result is new, has changed, or was ruled on."""
    queue_players_for_ranking([game.player_id], game.kind, game.id if is_new else "")
    if game.competition_id:
        _queue_races(Q(game=game), is_new=is_new)
        queue_standings(game.player_id, [game.competition_id])


def queue_all_games_for_ranking(player: Player) -> None:
    queue_players_for_ranking([player.id])
    _queue_races(Q(player=player))
    queue_standings(player.id, competitions_of(player))


def queue_adopted_games(guest: Player, account: Player) -> None:
    """A guest's races are not rated, so no rating changes."""
    queue_players_for_ranking([guest.id, account.id])
    # The first are the second attempts, which stay with the guest.
    games = Game.objects.filter(Q(player=guest) | Q(player=account, adopted_from=guest.id))
    played_in = set(games.exclude(competition=None).values_list("competition", flat=True))
    unfinished = Competition.objects.filter(closes_at__gt=timezone.now())
    entered = set(unfinished.values_list("pk", flat=True)) & set(competitions_of(account))
    queue_standings(account.id, played_in | entered)
    queue_standings(guest.id, competitions_of(guest))


def queue_players_for_ranking(
    player_ids: Iterable[str], kind: str = "", new_result_id: str = ""
) -> None:
    enqueue(RANK_PLAYER, *player_ids, detail=f"{kind}:{new_result_id}")


def queue_races_for_rating(since: datetime) -> None:
    enqueue(RATE_RACES, "", detail=since.isoformat())


def _queue_races(racers: Q, *, is_new: bool = False) -> None:
    """It goes by when a race started, because its result may be committing at this moment."""
    races = Racer.objects.filter(racers).values_list("race_id", "race__public", "race__starts_at")
    if starts := [starts_at for _, public, starts_at in races if public and starts_at]:
        queue_races_for_rating(min(starts))
    for race_id, _, _ in races:
        hub.publish_on_commit(Topic.COMPETITION, race_id)
        if is_new:
            enqueue(RECORD_RACE, race_id)
