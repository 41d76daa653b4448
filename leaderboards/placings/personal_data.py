from typing import Any

from games.activity.models import Activity
from games.players.models import Player
from games.players.privacy import PersonalData, hand_over
from leaderboards.placings.models import Placing


def _export(player: Player) -> dict[str, Any]:
    placings = player.placings.order_by("pk")
    return {"placings": list(placings.values("competition", "rank", "out_of", "final"))}


def _adopt(guest: Player, account: Player) -> None:
    """A podium on which only the name has changed must not be announced as corrected."""
    placed_in = guest.placings.values("competition")
    for told in Activity.objects.filter(competition_id__in=placed_in, params__has_key="places"):
        for place in told.params["places"]:
            place[1] = account.id if place[1] == guest.id else place[1]
        told.save(update_fields=["params"])
    hand_over(Placing.objects.all(), guest, account, one_for_each="competition")


DATA = [PersonalData(_export, adopt=_adopt)]
