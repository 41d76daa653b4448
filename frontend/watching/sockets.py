"""The feed of the games and races that can be watched."""

from frontend.sockets.feed import Feed, FeedFrame
from frontend.sockets.routing import SocketRoute
from frontend.table import schemas as game_schemas
from frontend.table.sockets import GameSockets
from games.watching import live_lists

POLL_EVERY_S = 2


def _read() -> FeedFrame:
    live = live_lists.live_games()
    games = [game_schemas.progress(row.game, row) | {"watching": count} for row, count in live]
    races = [
        {
            "id": race.id,
            "name": race.title if race.name or race.part_of_id else None,
            "variant": race.variant,
            "daily": race.daily,
            "public": race.public,
            "racers": size,
            "watching": count,
        }
        for race, size, count in live_lists.running_races()
    ]
    version = races, [(row.pk, row.seq, count) for row, count in live]
    return FeedFrame({"type": "live", "games": games, "races": races}, version, POLL_EVERY_S)


def routes(games: GameSockets) -> list[SocketRoute]:
    feed = Feed(_read)
    return [SocketRoute("watch", feed.serve, [feed.run])]
