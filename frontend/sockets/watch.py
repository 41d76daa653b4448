"""The feed of what there is to watch."""

from frontend import shapes
from frontend.sockets.feed import Feed, Reading
from games import watching

LOOK_EVERY_S = 2


def watch_feed() -> Feed:
    return Feed(_read)


def _read() -> Reading:
    live = watching.live_games()
    games = [shapes.progress(one.game, one) | {"watching": count} for one, count in live]
    races = [
        {
            "id": race.id,
            "daily": race.daily,
            "public": race.public,
            "racers": size,
            "watching": count,
        }
        for race, size, count in watching.running_races()
    ]
    version = races, [(one.pk, one.seq, count) for one, count in live]
    return Reading({"type": "live", "games": games, "races": races}, version, LOOK_EVERY_S)
