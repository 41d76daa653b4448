"""Following a player."""

from django.db import transaction

from games.friends.blocks import has_blocked
from games.friends.models import Follow
from games.players.locking import lock_players
from games.players.models import Player
from games.players.rate_limits import RateLimit
from games.refusal import Refusal, gettext_noop

MAX_FOLLOWS = 500

_FOLLOWS = RateLimit(
    "follows",
    "300/hour",
    gettext_noop("You have followed 300 players in an hour — try again later"),
)


@transaction.atomic
def follow(player: Player, other: Player) -> None:
    """Doing it twice changes nothing. Raises `Refusal`."""
    if player.id == other.id:
        raise Refusal("not_allowed", gettext_noop("You cannot follow yourself"))
    if any(one.erased for one in lock_players(player.id, other.id)):
        raise Refusal("not_allowed", gettext_noop("This player has been deleted"))
    if is_following(player.id, other.id):
        return
    if has_blocked(player.id, other.id):
        raise Refusal(
            "not_allowed", gettext_noop("You have blocked this player — unblock them first")
        )
    # One answer for both, so that it does not say that there is a block.
    if other.suspended or has_blocked(other.id, player.id):
        raise Refusal("not_allowed", gettext_noop("You cannot follow this player"))
    if player.follows.count() >= MAX_FOLLOWS:
        raise Refusal(
            "too_many",
            gettext_noop("You can follow at most %(max)d players — unfollow one first"),
            max=MAX_FOLLOWS,
        )
    _FOLLOWS.spend(player.id)
    Follow.objects.create(player=player, followed=other)


def unfollow(player: Player, other: Player) -> None:
    player.follows.filter(followed=other).delete()


def is_following(player_id: str, other_id: str) -> bool:
    return Follow.objects.filter(player=player_id, followed=other_id).exists()


def followed_ids(player_id: str) -> list[str]:
    return list(Follow.objects.filter(player=player_id).values_list("followed", flat=True))
