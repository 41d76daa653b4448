from typing import Any

from games.players.models import Player
from games.players.privacy import PersonalData


def _export(player: Player) -> dict[str, Any]:
    placings = player.placings.order_by("pk")
    return {"placings": list(placings.values("competition", "rank", "out_of", "final"))}


DATA = [PersonalData(_export)]
