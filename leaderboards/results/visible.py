"""The games and results that a viewer may find in a player's record, or in a deal's.

Both leave out other players' games in a blind tournament until it closes, and in a tournament
or a race that the viewer cannot see.
"""

from django.db.models import Q, QuerySet

from games.access import visible_games
from games.players.models import Player
from games.races.finding import racers_hidden_from
from games.rules import Setup
from games.store.models import Game
from games.tournaments.finding import games_hidden_from
from leaderboards.results.models import Result


def games_by(player: Player, viewer: Player | None) -> QuerySet[Game]:
    games = player.games.all()
    return games if viewer == player else games.filter(_shown_of(player, viewer, "pk"))


def results_by(player: Player, viewer: Player | None) -> QuerySet[Result]:
    """Only those of whole deals: a game from a position may be one move long."""
    results = Result.objects.filter(player=player, deal__isnull=False)
    return results if viewer == player else results.filter(_shown_of(player, viewer, "game"))


def results_on(setup: Setup, viewer: Player | None) -> QuerySet[Result]:
    results = Result.objects.filter(deal=setup.deal_number, variant=setup.variant.key)
    on_deal = Q(game__deal=setup.deal_number)
    return results.filter(_shown(viewer, "game", on_deal, on_deal))


def _shown_of(player: Player, viewer: Player | None, field: str) -> Q:
    return _shown(viewer, field, Q(entrant__player=player), Q(player=player))


def _shown(viewer: Player | None, field: str, in_tournaments: Q, in_races: Q) -> Q:
    """The two conditions keep the database from listing every private game on the site."""
    shown = visible_games(viewer, field)
    for private in (
        games_hidden_from(viewer).filter(in_tournaments),
        racers_hidden_from(viewer).filter(in_races),
    ):
        shown &= ~Q(**{f"{field}__in": private.values("game")})
    return shown
