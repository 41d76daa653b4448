"""A player's running games and starting races, so that every page can link back to them."""

from typing import NamedTuple

from games.players.models import Player
from games.store.reading import open_games_of


class Running(NamedTuple):
    games: dict[str, str]
    """Each game's kind by its id, the newest first."""
    starting_races: list[str]
    """The ids of races whose countdown has begun."""


def running_for(player: Player) -> Running:
    """The games on a clock, which are the ranked ones and those with a deadline. One query."""
    found = [one for one in open_games_of(player.id) if one.in_time]
    games = {one.id: one.kind for one in found if one.kind}
    return Running(games, [one.id for one in found if not one.kind])
