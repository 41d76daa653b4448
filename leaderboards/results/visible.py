"""The games and results that a viewer may find in a player's record, or in a deal's."""

from django.db.models import QuerySet

from games.access import listed_for
from games.players.models import Player
from games.rules import Setup
from games.store.models import Game
from leaderboards.results.models import Result


def games_by(player: Player, viewer: Player | None) -> QuerySet[Game]:
    games = player.games.all()
    return games if viewer == player else listed_for(viewer, games)


def results_by(player: Player, viewer: Player | None) -> QuerySet[Result]:
    """Only those of whole deals: a game from a position may be one move long."""
    results = Result.objects.filter(player=player, deal__isnull=False)
    return results if viewer == player else listed_for(viewer, results)


def results_on(setup: Setup, viewer: Player | None) -> QuerySet[Result]:
    results = Result.objects.filter(deal=setup.deal_number, variant=setup.variant.key)
    return listed_for(viewer, results)
