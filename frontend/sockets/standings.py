"""The feeds that keep open pages level with the results."""

from frontend import shapes
from frontend.sockets.feed import Feed, Reading
from games.daily import attempts
from games.daily.days import today
from games.live.hub import Topic
from leaderboards.ranking.orders import Order
from leaderboards.standings.boards import boards_version, daily_board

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
    leaders = {
        order: [shapes.entry(standing) for standing in daily_board(day, order).page(MAX_LEADERS)]
        for order in Order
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
