from typing import Any

from games.inbox.delivering import notify, take_back
from games.inbox.mail import chosen_by
from games.inbox.models import Item
from games.inbox.reading import inbox_of
from games.players.models import Player
from games.players.privacy import PersonalData, hand_over


def _export(player: Player) -> dict[str, Any]:
    """An item's text is left out, since it may name another player or quote them."""
    return {
        "inbox": [
            {"kind": one.kind, "at": one.at, "url": one.path, "read": one.read}
            for one in inbox_of(player)
        ],
        "mail": chosen_by(player),
        "announcements": list(
            player.announcements.order_by("pk").values("club", "text", "made_at")
        ),
    }


def _erase(player: Player) -> None:
    player.inbox.all().delete()
    player.mail_choices.all().delete()
    take_back(Item.objects.filter(activity__announcement__author=player))
    player.announcements.all().delete()


def _adopt(guest: Player, account: Player) -> None:
    hand_over(Item.objects.all(), guest, account, one_for_each="activity")
    guest.inbox.all().delete()
    guest.announcements.update(author=account)
    notify([account.id])


DATA = [PersonalData(_export, _erase, adopt=_adopt)]
