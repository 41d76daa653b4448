"""The games and results that a viewer may find in a player's record, or in a deal's.

Both leave out other players' games in a blind tournament until it closes, and in a tournament
that the viewer cannot see.
"""

from django.db.models import Q, QuerySet

from games.players.models import Player
from games.rules import Setup
from games.store.models import Game
from games.tournaments.finding import games_hidden_from
from games.visibility import visible_games
from leaderboards.results.models import Result


def games_by(player: Player, viewer: Player | None) -> QuerySet[Game]:
    games = player.games.all()
    return games if viewer == player else games.filter(_shown(viewer, "pk", entrant__player=player))


def results_by(player: Player, viewer: Player | None) -> QuerySet[Result]:
    """Only those of whole deals: a game from a position may be one move long."""
    results = Result.objects.filter(player=player, deal__isnull=False)
    if viewer == player:
        return results
    return results.filter(_shown(viewer, "game", entrant__player=player))


def results_on(setup: Setup, viewer: Player | None) -> QuerySet[Result]:
    results = Result.objects.filter(deal=setup.deal_number, variant=setup.variant.key)
    return results.filter(_shown(viewer, "game", game__deal=setup.deal_number))


def _shown(viewer: Player | None, field: str, **narrowed: object) -> Q:
    """`narrowed` keeps the database from listing every private game on the site."""
    private = games_hidden_from(viewer).filter(**narrowed).values("game")
    return visible_games(viewer, field) & ~Q(**{f"{field}__in": private})
