"""The feeds that keep open pages level with the results."""

from frontend import shapes
from frontend.sockets.feed import Feed, Reading
from games.daily import attempts
from games.daily.days import today
from games.live.hub import Topic
from leaderboards.ranking.orders import Order
from leaderboards.standings import specs
from leaderboards.standings.boards import leaderboard
from leaderboards.standings.editions import boards_version

MAX_PLAYING = 50
MAX_LEADERS = 20


def daily_feed() -> Feed:
    return Feed(_read_standings, Topic.DAILY, Topic.BOARDS)


def boards_feed() -> Feed:
    """Says only that some board has changed, since what a board shows depends on the viewer."""
    return Feed(_read_boards_version, Topic.BOARDS)


def _read_boards_version() -> Reading:
    version = boards_version()
    return Reading({"type": "boards_changed", "rulings": version.rulings}, version)


def _read_standings() -> Reading:
    day = today()
    running = list(attempts.running_attempts(day)[:MAX_PLAYING])
    tops = {
        order: leaderboard(specs.daily(day, order)).excerpt(None, MAX_LEADERS) for order in Order
    }
    leaders = {
        order: [shapes.entry(standing, top.total) for standing in top.standings]
        for order, top in tops.items()
    }
    frame = {
        "type": "standings",
        "date": day.isoformat(),
        "turnout": attempts.turnout(day)._asdict(),
        "leaders": leaders[Order.TIME],
        "score_leaders": leaders[Order.SCORE],
    }
    playing = [shapes.progress(snapshot.game, snapshot) for snapshot in running]
    version = frame, [(snapshot.game_id, snapshot.seq) for snapshot in running]
    return Reading(frame | {"playing": playing}, version)
