from typing import Any

from games.players.models import Player
from games.players.privacy import PersonalData


def _export(player: Player) -> dict[str, Any]:
    return {"ratings": list(player.ratings.order_by("races").values("races", "mu", "sigma"))}


DATA = [PersonalData(_export)]
