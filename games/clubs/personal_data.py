from typing import Any

from django.db.models import Q

from games.clubs.membership import leave_all_clubs
from games.players.models import Player
from games.players.privacy import PersonalData


def _export(player: Player) -> dict[str, Any]:
    return {
        "clubs": list(player.memberships.order_by("id").values("club", "role", "joined_at")),
        "club_bans": list(player.club_bans.order_by("id").values_list("club", flat=True)),
    }


def _players_with_data() -> Q:
    return Q(memberships__isnull=False)


DATA = [PersonalData(_export, leave_all_clubs, players_with_data=_players_with_data)]
