"""A player's own games on the deal of some game."""

from django.db.models import QuerySet

from games.modes import MODES
from games.players.models import Player
from games.store.models import Game
from leaderboards.results.models import Result


def other_results_on_deal(player: Player, game: Game) -> QuerySet[Result]:
    """All but the game's own. A game from a position has none."""
    if game.deal is None:
        return Result.objects.none()
    # Naming every kind lets the index find the player's games.
    games = Game.objects.filter(
        deal=game.deal, kind__in=list(MODES), player=player, variant=game.variant
    )
    return Result.objects.filter(pk__in=games.exclude(pk=game.pk).values("pk"))


def own_game_to_compare(player: Player, game: Game) -> Result | None:
    """The player's best. One of the same kind comes first, to compare a daily with a daily."""
    return min(
        other_results_on_deal(player, game),
        key=lambda own: (
            not own.played,
            own.kind != game.kind,
            not own.won,
            own.hinted,
            own.paused,
            own.time_ms if own.won else -own.score,
        ),
        default=None,
    )
