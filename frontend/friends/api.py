from collections.abc import Callable
from typing import Any

from django.http import HttpRequest
from ninja import Router
from typing_extensions import TypedDict

from frontend.api.conventions import EmptyBody, Token, caller, errors
from frontend.table import schemas as game_schemas
from games.friends import blocks, follows
from games.players.models import Player
from leaderboards.profiles.head_to_head import head_to_head
from leaderboards.profiles.statistics import player_with_id

router = Router(tags=["Players"])


class OtherPlayer(game_schemas.Player):
    """`following` and `blocked` say what you have done. Nothing says what they have done."""

    following: bool
    blocked: bool


class HeadToHead(TypedDict):
    """From your side."""

    wins: int
    losses: int
    ties: int


_ACTION: dict[str, Any] = {
    "response": {200: OtherPlayer, **errors(401, 403, 404, 409, 429)},
    "auth": Token(),
}


@router.post("/players/{player_id}/follow", **_ACTION)
def follow_player(
    request: HttpRequest, player_id: str, body: EmptyBody = EmptyBody()
) -> OtherPlayer:
    """They are neither asked nor told. You can follow 500 players."""
    return _after(follows.follow, caller(request), player_id)


@router.post("/players/{player_id}/unfollow", **_ACTION)
def unfollow_player(
    request: HttpRequest, player_id: str, body: EmptyBody = EmptyBody()
) -> OtherPlayer:
    """It does nothing if you do not follow them."""
    return _after(follows.unfollow, caller(request), player_id)


@router.post("/players/{player_id}/block", **_ACTION)
def block_player(
    request: HttpRequest, player_id: str, body: EmptyBody = EmptyBody()
) -> OtherPlayer:
    """Neither of you can then follow or challenge the other. You can block 1,000 players."""
    return _after(blocks.block, caller(request), player_id)


@router.post("/players/{player_id}/unblock", **_ACTION)
def unblock_player(
    request: HttpRequest, player_id: str, body: EmptyBody = EmptyBody()
) -> OtherPlayer:
    """Lift your own block. It does not bring back the follows that the block ended."""
    return _after(blocks.unblock, caller(request), player_id)


@router.get("/me/following", response={200: list[game_schemas.Player], **errors(401)}, auth=Token())
def get_followed_players(request: HttpRequest) -> list[game_schemas.Player]:
    """Those whom you follow, by name."""
    return [game_schemas.player(one) for one in follows.players_followed_by(caller(request))]


@router.get("/me/blocked", response={200: list[game_schemas.Player], **errors(401)}, auth=Token())
def get_blocked_players(request: HttpRequest) -> list[game_schemas.Player]:
    """Those whom you have blocked, by name."""
    return [game_schemas.player(one) for one in blocks.players_blocked_by(caller(request))]


@router.get(
    "/players/{player_id}/head-to-head",
    response={200: HeadToHead, **errors(401, 404)},
    auth=Token(),
)
def get_record_against(request: HttpRequest, player_id: str) -> HeadToHead:
    """Your record against a player, on the latest 200 deals that you both played for a rank."""
    record = head_to_head(caller(request), player_with_id(player_id))
    return HeadToHead(wins=record.wins, losses=record.losses, ties=record.ties)


def _after(act: Callable[[Player, Player], None], player: Player, other_id: str) -> OtherPlayer:
    act(player, other := player_with_id(other_id))
    return OtherPlayer(
        **game_schemas.player(other),
        following=follows.is_following(player.id, other.id),
        blocked=blocks.has_blocked(player.id, other.id),
    )
