from collections.abc import Iterable
from typing import Any

from django.db.models import Q

from games.daily.models import Attempt
from games.players.models import Player
from games.players.privacy import PersonalData, hand_over


def _export(player: Player) -> dict[str, Any]:
    return {"attempts": list(player.attempts.order_by("daily").values("daily", "game"))}


def _players_with_data() -> Q:
    return Q(attempts__isnull=False)


def _second_attempts(guest: Player, account: Player) -> Iterable[str]:
    """An attempt that the account has given up counts as its one attempt too."""
    both = guest.attempts.filter(daily__in=account.attempts.values("daily"), game__isnull=False)
    return both.values_list("game", flat=True)


def _adopt(guest: Player, account: Player) -> None:
    hand_over(Attempt.objects.all(), guest, account, one_for_each="daily")


DATA = [
    PersonalData(
        _export,
        players_with_data=_players_with_data,
        second_attempts=_second_attempts,
        adopt=_adopt,
    )
]
