from typing import Any

from games.players.models import Player
from games.players.privacy import PersonalData


def _export(player: Player) -> dict[str, Any]:
    results = player.puzzle_results.order_by("decided_at")
    return {"puzzle_ratings": list(results.values("puzzle", "solved", "mu", "sigma"))}


DATA = [PersonalData(_export)]
