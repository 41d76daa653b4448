"""Following a player."""

from django.db import transaction
from django.db.models import QuerySet

from games.friends.blocks import has_blocked
from games.friends.models import Follow
from games.infra.pubsub import Topic, hub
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
    hub.publish_on_commit(Topic.FOLLOWS, player.id)


def unfollow(player: Player, other: Player) -> None:
    player.follows.filter(followed=other).delete()
    hub.publish_on_commit(Topic.FOLLOWS, player.id)


def is_following(player_id: str, other_id: str) -> bool:
    return Follow.objects.filter(player=player_id, followed=other_id).exists()


def players_followed_by(player: Player) -> QuerySet[Player]:
    return Player.objects.filter(followed_by__player=player).order_by("name_key")


def follower_asking(viewer: Player | None) -> str:
    """The id of whoever asks to be ranked among those they follow. Raises `Refusal`."""
    if viewer is None:
        raise Refusal(
            "unauthorized", gettext_noop("“following” needs a player — sign in, or send a token")
        )
    return viewer.id


def followed_ids(player_id: str) -> list[str]:
    return list(Follow.objects.filter(player=player_id).values_list("followed", flat=True))


def with_followed(player_id: str) -> list[str]:
    """The ids of those among whom `following=true` ranks a player."""
    return [player_id, *followed_ids(player_id)]
