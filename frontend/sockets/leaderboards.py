"""The feeds that keep open pages in sync with the results."""

from frontend.schemas import game_schemas
from frontend.sockets.feed import Feed, FeedFrame
from games.daily import attempts
from games.daily.days import today
from games.infra.pubsub import Topic
from leaderboards.boards import specs
from leaderboards.boards.reading import leaderboard
from leaderboards.boards.versions import leaderboards_version
from leaderboards.scoring.orders import Order

MAX_PLAYING = 50
MAX_LEADERS = 20


def daily_feed() -> Feed:
    return Feed(_read_standings, Topic.DAILY, Topic.LEADERBOARDS)


def leaderboards_feed() -> Feed:
    """Says only that some leaderboard has changed, because its rows depend on the viewer."""
    return Feed(_read_leaderboards_version, Topic.LEADERBOARDS)


def _read_leaderboards_version() -> FeedFrame:
    version = leaderboards_version()
    return FeedFrame({"type": "boards_changed", "rulings": version.rulings}, version)


def _read_standings() -> FeedFrame:
    day = today()
    running = list(attempts.running_attempts(day)[:MAX_PLAYING])
    tops = {
        order: leaderboard(specs.daily(day, order)).excerpt(None, MAX_LEADERS) for order in Order
    }
    leaders = {
        order: [game_schemas.entry(row, top.total) for row in top.rows]
        for order, top in tops.items()
    }
    frame = {
        "type": "standings",
        "date": day.isoformat(),
        "turnout": attempts.turnout(day)._asdict(),
        "leaders": leaders[Order.TIME],
        "score_leaders": leaders[Order.SCORE],
    }
    playing = [game_schemas.progress(snapshot.game, snapshot) for snapshot in running]
    version = frame, [(snapshot.game_id, snapshot.seq) for snapshot in running]
    return FeedFrame(frame | {"playing": playing}, version)
