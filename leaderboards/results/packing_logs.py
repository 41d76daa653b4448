"""Packing the logs that have been verified, whether they ended a minute ago or years ago."""

import logging

from django.db import IntegrityError
from django.db.models import Exists, OuterRef

from games.infra.background import breathe, short_transaction, stopping
from games.store.models import Event, PackedLog
from games.store.packing import pack
from games.store.reading import stored_logs
from leaderboards.results.models import Result

logger = logging.getLogger(__name__)

_GAMES_PER_TRANSACTION = 25


def pack_verified_logs() -> None:
    """A log that no longer ends in its result's hash is left as it is, for `audit` to find."""
    verified = Result.objects.filter(game=OuterRef("game"))
    unpacked = Event.objects.filter(Exists(verified), seq=0).order_by("game")
    last_id = ""
    while not stopping.is_set():
        following = unpacked.filter(game__gt=last_id).values_list("game", flat=True)
        if not (game_ids := list(following[:_GAMES_PER_TRANSACTION])):
            return
        try:
            _pack(game_ids)
        except IntegrityError as error:
            if PackedLog.objects.filter(game__in=game_ids).exists():
                # Another process is at work on the same games.
                return
            logger.error("The logs of %s cannot be packed: %s", ", ".join(game_ids), error)
        last_id = game_ids[-1]


def _pack(game_ids: list[str]) -> None:
    logs, packed = stored_logs(game_ids), []
    for game_id, last_hash in Result.objects.filter(game__in=game_ids).values_list("game", "hash"):
        if row := pack(game_id, logs[game_id].rows, last_hash):
            packed.append(row)
        breathe()
    with short_transaction():
        PackedLog.objects.bulk_create(sorted(packed, key=lambda row: row.game_id))
