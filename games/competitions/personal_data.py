from typing import Any

from django.db.models import QuerySet

from games.competitions.models import Admits, Competition, Removal
from games.players.models import Player
from games.players.privacy import PersonalData, hand_over


def adopt_organised(rows: QuerySet[Any], guest: Player, account: Player) -> None:
    """The account organises what the guest did, and is admitted wherever the guest was named."""
    rows.filter(organiser=guest).update(organiser=account)
    for pk, named in rows.filter(admits=Admits.NAMED, named__icontains=guest.id).values_list(
        "pk", "named"
    ):
        ids = dict.fromkeys(account.id if one == guest.id else one for one in named)
        rows.filter(pk=pk).update(named=list(ids))


def _adopt(guest: Player, account: Player) -> None:
    adopt_organised(Competition.objects.all(), guest, account)
    hand_over(Removal.objects.all(), guest, account, one_for_each="competition")


DATA = [PersonalData(adopt=_adopt)]
