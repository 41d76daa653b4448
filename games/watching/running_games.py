"""A player's running games and starting races, so that every page can link back to them."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.log import Status
from games.modes import MODES
from games.players.models import Player
from games.races.models import Racer
from games.store.models import Game, Snapshot


class Running(NamedTuple):
    games: list[Game]
    """The newest first."""
    starting_races: list[str]
    """The ids of races whose countdown has begun."""


def running_for(player: Player) -> Running:
    # With a join, SQLite would start from all of the site's open games instead of the player's.
    is_open = Snapshot.objects.filter(
        game=OuterRef("pk"), status=Status.PLAYING, deadline__gt=timezone.now()
    )
    kinds = [key for key, mode in MODES.items() if mode.running_reminder]
    games = player.games.filter(Exists(is_open), kind__in=kinds).order_by("-started_at")
    racers = Racer.objects.filter(
        player=player, ready=True, race__starts_at__isnull=False, race__dealt=False
    )
    return Running(list(games), list(racers.values_list("race_id", flat=True)))
