from typing import Any

from django.db.models import Exists, OuterRef

from games.players.models import Player
from games.players.privacy import PersonalData
from games.puzzles.models import Try


def _export(player: Player) -> dict[str, Any]:
    tries = player.puzzle_tries.order_by("pk")
    return {"puzzle_tries": list(tries.values("puzzle", "game", "first"))}


def _adopt(guest: Player, account: Player) -> None:
    """Of two first tries at one puzzle, the earlier stays the first."""
    firsts = Try.objects.filter(first=True)
    for one, other in ((guest, account), (account, guest)):
        earlier = firsts.filter(
            player=other,
            puzzle=OuterRef("puzzle"),
            game__started_at__lte=OuterRef("game__started_at"),
        )
        firsts.filter(Exists(earlier), player=one).update(first=False)
    guest.puzzle_tries.update(player=account)


DATA = [PersonalData(_export, adopt=_adopt)]
