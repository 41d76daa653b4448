from functools import partial

from frontend.sockets.competition_feeds import CompetitionFeeds, VersionFeed
from frontend.sockets.routing import SocketRoute
from frontend.table.sockets import GameSockets
from games.leagues.access import find_league
from leaderboards.leagues.reading import version_of


def routes(games: GameSockets) -> list[SocketRoute]:
    feeds = CompetitionFeeds(find_league, partial(VersionFeed, version_of))
    return [feeds.route("leagues/<league_id>")]
