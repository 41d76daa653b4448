"""A player's running games and starting races, so that every page can link back to them."""

from typing import NamedTuple

from django.utils import timezone

from games.log import Status
from games.modes import MODES
from games.players.models import Player
from games.races.models import Racer
from games.store.models import Game


class Running(NamedTuple):
    games: list[Game]
    """The one that expires soonest first."""
    starting_races: list[str]
    """The ids of races whose countdown has begun."""


def running_for(player: Player) -> Running:
    games = player.games.filter(
        kind__in=[key for key, mode in MODES.items() if mode.running_reminder],
        snapshot__status=Status.PLAYING,
        snapshot__deadline__gt=timezone.now(),
    )
    racers = Racer.objects.filter(
        player=player, ready=True, race__starts_at__isnull=False, race__dealt=False
    )
    return Running(
        list(games.order_by("snapshot__deadline")), list(racers.values_list("race_id", flat=True))
    )
