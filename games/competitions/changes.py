"""Queueing what follows from a change to a competition. `leaderboards.placings` does the work."""

from collections.abc import Iterable

from games.competitions.models import Competition
from games.jobs.queue import enqueue
from games.players.models import Player

UPDATE_STANDING = "update_standing"
"""Its key is a competition's id and a player's, with a colon between them."""
JOINED = "joined"
"""The detail of such a job if no result of the player's has changed."""
PLACE = "place"
"""Its key is a competition's id, as is that of the next."""
ANNOUNCE_RESULT = "announce_result"


def queue_standings(player_id: str, competition_ids: Iterable[str], detail: str = "") -> None:
    """Call it when the player has entered, or one of their results is new or was ruled on."""
    enqueue(UPDATE_STANDING, *(f"{each}:{player_id}" for each in competition_ids), detail=detail)


def competitions_of(player: Player) -> list[str]:
    """The ids of those that the player has entered, with or without a game."""
    return [
        competition_id
        for model in Competition.__subclasses__()
        for competition_id in model.entered_by(player).values_list("pk", flat=True)
    ]
