"""Reporting a game."""

from games.players.models import Player
from games.store.models import Game
from leaderboards.moderation.models import Report
from leaderboards.moderation.reasons import clean_reason


def report_game(game: Game, reporter: Player, reason: str) -> Report:
    """A player has one report on a game; sending another rewords it."""
    return Report.objects.update_or_create(
        game=game, reporter=reporter, defaults={"reason": clean_reason(reason)}
    )[0]
