from typing import Any

from django.db.models import Q, QuerySet

from games.friends.blocks import blocked_ids, enforce
from games.friends.follows import MAX_FOLLOWS
from games.friends.models import Block, Follow
from games.players.models import Player
from games.players.privacy import PersonalData, hand_over


def _export(player: Player) -> dict[str, Any]:
    """Who follows or has blocked the player is those players' data, and is left out."""
    return {
        "follows": list(player.follows.order_by("id").values("followed", "made_at")),
        "blocks": list(player.blocks.order_by("id").values("blocked", "made_at")),
    }


def _erase(player: Player) -> None:
    Follow.objects.filter(Q(player=player) | Q(followed=player)).delete()
    Block.objects.filter(Q(player=player) | Q(blocked=player)).delete()


def _players_with_data() -> Q:
    return Q(follows__isnull=False) | Q(blocks__isnull=False)


def _adopt(guest: Player, account: Player) -> None:
    """Every block holds, even beyond the limit. Of too many follows, the oldest are kept."""
    newly_blocked = blocked_ids(guest.id) - {account.id}
    _move(Follow.objects.all(), "followed", guest, account)
    _move(Block.objects.all(), "blocked", guest, account)
    _erase(guest)
    for one in Block.objects.filter(
        Q(player=account, blocked__in=newly_blocked) | Q(blocked=account, player__in=newly_blocked)
    ).select_related("player", "blocked"):
        enforce(one.player, one.blocked)
    barred = blocked_ids(account.id)
    account.follows.filter(followed__in=barred).delete()
    account.followed_by.filter(player__in=barred).delete()
    too_many = account.follows.order_by("made_at", "id").values_list("id", flat=True)[MAX_FOLLOWS:]
    account.follows.filter(id__in=list(too_many)).delete()


def _move(rows: QuerySet[Any], other: str, guest: Player, account: Player) -> None:
    """Put the account in the guest's place at either end, unless that would make a pair twice."""
    hand_over(rows.exclude(**{other: account}), guest, account, one_for_each=other)
    taken = rows.filter(**{other: account}).values("player")
    at_the_guest = rows.filter(**{other: guest}).exclude(player=account)
    at_the_guest.exclude(player__in=taken).update(**{other: account})


DATA = [PersonalData(_export, _erase, _players_with_data, adopt=_adopt)]
