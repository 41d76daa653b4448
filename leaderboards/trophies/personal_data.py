"""Trophies follow the leaderboards' entries, which an adoption moves and an erasure keeps."""

from typing import Any

from games.players.models import Player
from games.players.privacy import PersonalData


def _export(player: Player) -> dict[str, Any]:
    trophies = player.trophies.order_by("day", "monthly")
    return {"trophies": list(trophies.values("day", "monthly", "rank"))}


DATA = [PersonalData(_export)]
