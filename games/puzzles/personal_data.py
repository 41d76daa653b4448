from typing import Any

from games.players.models import Player
from games.players.privacy import PersonalData


def _export(player: Player) -> dict[str, Any]:
    tries = player.puzzle_tries.order_by("pk")
    return {"puzzle_tries": list(tries.values("puzzle", "game", "first"))}


DATA = [PersonalData(_export)]
