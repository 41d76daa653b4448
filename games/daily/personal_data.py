from typing import Any

from django.db.models import Q

from games.players.models import Player
from games.players.privacy import PersonalData


def _export(player: Player) -> dict[str, Any]:
    return {"attempts": list(player.attempts.order_by("daily").values("daily", "game"))}


def _players_with_data() -> Q:
    return Q(attempts__isnull=False)


DATA = [PersonalData(_export, players_with_data=_players_with_data)]
