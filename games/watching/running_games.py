"""A player's running games and starting races, so that every page can link back to them."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Value
from django.utils import timezone

from games.log import Status
from games.players.models import Player
from games.races.models import Racer
from games.store.models import Game, Snapshot
from games.store.reading import may_run


class Running(NamedTuple):
    games: dict[str, str]
    """Each game's kind by its id, the newest first."""
    starting_races: list[str]
    """The ids of races whose countdown has begun."""


def running_for(player: Player) -> Running:
    """The games on a clock, which are the ranked ones and those with a deadline. One query."""
    player_id, now = player.id, timezone.now()
    # With a join, SQLite would start from all of the site's open games instead of the player's.
    is_open = Snapshot.objects.filter(game=OuterRef("pk"), status=Status.PLAYING, deadline__gt=now)
    games = Game.objects.filter(Exists(is_open), may_run(player_id, now))
    racers = Racer.objects.filter(
        player_id=player_id, ready=True, race__starts_at__isnull=False, race__dealt=False
    )
    races = racers.values_list("race_id", Value(""), "race__starts_at")
    rows = games.values_list("id", "kind", "started_at").union(races).order_by("-started_at")
    return Running(
        {key: kind for key, kind, _ in rows if kind}, [key for key, kind, _ in rows if not kind]
    )
