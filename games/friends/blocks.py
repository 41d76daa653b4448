"""Blocking a player. They are not told, and only whoever made a block can lift it."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal

from games.friends.models import Block, Follow
from games.infra.pubsub import Topic, hub
from games.players.locking import lock_players
from games.players.models import Player
from games.players.rate_limits import RateLimit
from games.refusal import Refusal, gettext_noop

MAX_BLOCKS = 1000

blocked = Signal()
"""Sent with `player` and `other` in the transaction of a new block, with both players locked."""

_BLOCKS = RateLimit(
    "blocks", "300/hour", gettext_noop("You have blocked 300 players in an hour — try again later")
)


@transaction.atomic
def block(player: Player, other: Player) -> None:
    """Doing it twice changes nothing. Raises `Refusal`."""
    if player.id == other.id:
        raise Refusal("not_allowed", gettext_noop("You cannot block yourself"))
    if any(one.erased for one in lock_players(player.id, other.id)):
        raise Refusal("not_allowed", gettext_noop("This player has been deleted"))
    if has_blocked(player.id, other.id):
        return
    if player.blocks.count() >= MAX_BLOCKS:
        raise Refusal(
            "too_many",
            gettext_noop("You can block at most %(max)d players — unblock one first"),
            max=MAX_BLOCKS,
        )
    _BLOCKS.spend(player.id)
    Block.objects.create(player=player, blocked=other)
    enforce(player, other)


def enforce(player: Player, other: Player) -> None:
    """End what is between two players, one of whom has blocked the other."""
    Follow.objects.filter(
        Q(player=player, followed=other) | Q(player=other, followed=player)
    ).delete()
    for one in (player, other):
        hub.publish_on_commit(Topic.FOLLOWS, one.id)
    blocked.send(Block, player=player, other=other)


def unblock(player: Player, other: Player) -> None:
    player.blocks.filter(blocked=other).delete()


def players_blocked_by(player: Player) -> QuerySet[Player]:
    return Player.objects.filter(blocked_by__player=player).order_by("name_key")


def has_blocked(player_id: str, other_id: str) -> bool:
    return Block.objects.filter(player=player_id, blocked=other_id).exists()


def is_blocked_between(one_id: str, other_id: str) -> bool:
    """Whether either has blocked the other."""
    either = Q(player=one_id, blocked=other_id) | Q(player=other_id, blocked=one_id)
    return Block.objects.filter(either).exists()


def blocked_ids(player_id: str) -> set[str]:
    """Those whom the player has blocked, and those who have blocked the player."""
    pairs = Block.objects.filter(Q(player=player_id) | Q(blocked=player_id))
    return {one for pair in pairs.values_list("player", "blocked") for one in pair} - {player_id}
