"""Logs that do not verify, which can only come from changes behind the application's back."""

import logging

from games.log import BadEvent
from games.store.models import Game, PendingResult

logger = logging.getLogger(__name__)


def quarantine(game: Game, fault: BadEvent | str) -> None:
    """Keep the sweeps from trying the game again. A rebuild gives it another chance."""
    logger.error("The log of game %s does not verify: %s", game.id, fault)
    PendingResult.objects.update_or_create(game=game, defaults={"fault": str(fault)})
