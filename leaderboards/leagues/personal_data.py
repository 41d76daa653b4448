from typing import Any

from django.db.models import F

from games.players.models import Player
from games.players.privacy import PersonalData, hand_over
from leaderboards.leagues.models import Handicap


def _export(player: Player) -> dict[str, Any]:
    rows = player.league_rows.order_by("league", "net")
    handicaps = player.handicaps.order_by("pk").values(
        "time_ms", league=F("round__league"), number=F("round__number")
    )
    return {
        "leagues": list(rows.values("league", "net", "division", "rank", "points")),
        "handicaps": list(handicaps),
        "league_estimates": list(
            player.league_estimates.order_by("pk").values("league", "time_ms")
        ),
    }


def _erase(player: Player) -> None:
    """Handicaps stay, because other players' net points depend on them."""
    player.league_estimates.all().delete()


def _adopt(guest: Player, account: Player) -> None:
    hand_over(Handicap.objects.all(), guest, account, one_for_each="round")
    _erase(guest)


DATA = [PersonalData(_export, _erase, adopt=_adopt)]
