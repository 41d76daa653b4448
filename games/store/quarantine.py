"""Logs that do not verify, which happens only if the database was changed from outside."""

import logging

from games.log import BadEvent
from games.store.models import Game, Quarantine

logger = logging.getLogger(__name__)


def quarantine(game: Game, error: BadEvent | str) -> None:
    """Keep background tasks from trying the game again. The `rebuild` command does retry it."""
    logger.error("The log of game %s does not verify: %s", game.id, error)
    Quarantine.objects.update_or_create(game=game, defaults={"fault": str(error)})
