from typing import Any

from games.players.models import Player
from games.players.privacy import PersonalData
from games.shared_wins.models import Chase


def _export(player: Player) -> dict[str, Any]:
    chases = Chase.objects.filter(game__player=player).order_by("game__started_at")
    return {"games_against_shared_wins": list(chases.values("game", "win"))}


def _erase(player: Player) -> None:
    """Whose links they opened could tell who they were."""
    Chase.objects.filter(game__player=player).delete()


DATA = [PersonalData(_export, _erase)]
