"""The feeds that keep open pages in sync with the results."""

from django.core.cache import cache

from frontend.leaderboards.viewers import LeaderboardViewers
from frontend.sockets.feed import Feed, FeedFrame
from frontend.sockets.routing import SocketRoute
from frontend.table import schemas as game_schemas
from frontend.table.sockets import GameSockets
from games.daily import attempts
from games.daily.days import today
from games.infra.pubsub import Topic
from leaderboards.boards import specs
from leaderboards.boards.reading import Leaderboard, leaderboard
from leaderboards.boards.versions import leaderboards_version
from leaderboards.moderation.effects import moderators_rulings
from leaderboards.scoring.orders import Order

MAX_PLAYING = 50
MAX_LEADERS = 20
_CACHE_TIMEOUT_S = 60


def _read_rulings() -> FeedFrame:
    rulings = moderators_rulings().count()
    return FeedFrame({"type": "boards_changed", "rulings": rulings}, rulings)


def _read_leaderboards_version() -> FeedFrame:
    version = leaderboards_version()
    return FeedFrame({"type": "boards_changed", "rulings": version.rulings}, version)


def _read_standings() -> FeedFrame:
    day = today()
    running = list(attempts.running_attempts(day)[:MAX_PLAYING])
    frame = {
        "type": "standings",
        "date": day.isoformat(),
        "turnout": attempts.turnout(day)._asdict(),
        "leaders": _leaders(leaderboard(specs.daily(day, Order.TIME))),
        "score_leaders": _leaders(leaderboard(specs.daily(day, Order.SCORE))),
    }
    playing = [game_schemas.progress(snapshot.game, snapshot) for snapshot in running]
    version = frame, [(snapshot.game_id, snapshot.seq) for snapshot in running]
    return FeedFrame(frame | {"playing": playing}, version)


def _leaders(ranking: Leaderboard) -> list[game_schemas.LeaderboardEntry]:
    """They are cached, because the frame is read again after every move of the daily."""
    key = f"leaders:{ranking.spec.key}:{ranking.hidden}:{ranking.ranks_guests}:{ranking.version()}"
    leaders: list[game_schemas.LeaderboardEntry] | None = cache.get(key)
    if leaders is None:
        top = ranking.excerpt(None, MAX_LEADERS)
        leaders = [game_schemas.entry(row, top.total) for row in top.rows]
        cache.set(key, leaders, _CACHE_TIMEOUT_S)
    return leaders


def routes(games: GameSockets) -> list[SocketRoute]:
    daily = Feed(_read_standings, Topic.DAILY, Topic.LEADERBOARDS)
    # The first says that some leaderboard has changed, and the second follows a particular one.
    any_one, chosen = Feed(_read_leaderboards_version, Topic.LEADERBOARDS), LeaderboardViewers()
    # For pages that no result can change, such as a game's result panel.
    rulings = Feed(_read_rulings, Topic.RULING)
    return [
        SocketRoute("daily", daily.serve, [daily.run]),
        SocketRoute("boards", any_one.serve, [any_one.run]),
        SocketRoute("boards/<path:page>", chosen.serve, [chosen.run]),
        SocketRoute("rulings", rulings.serve, [rulings.run], anonymous=True),
    ]
