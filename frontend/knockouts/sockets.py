from functools import partial

from frontend.sockets.competition_feeds import CompetitionFeeds, VersionFeed
from frontend.sockets.routing import SocketRoute
from frontend.table.sockets import GameSockets
from games.knockouts.access import find_knockout
from leaderboards.knockouts.reading import version_of


def routes(games: GameSockets) -> list[SocketRoute]:
    feeds = CompetitionFeeds(find_knockout, partial(VersionFeed, version_of))
    return [feeds.route("knockouts/<knockout_id>")]
