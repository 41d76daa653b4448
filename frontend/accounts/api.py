"""Making and finding a player, their tokens, and the export of their data."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest, StreamingHttpResponse
from ninja import Router, Status
from typing_extensions import TypedDict

from frontend.api.conventions import Body, Token, caller, errors
from frontend.http.handler import client_ip
from frontend.profiles.api import Profile, describe
from frontend.table import schemas as game_schemas
from games.friends.searching import search_players
from games.players.accounts import create_guest
from games.players.tokens import clean_label, issue_token
from games.refusal import Malformed
from leaderboards.privacy.exporting import personal_data
from leaderboards.profiles import statistics

router = Router(tags=["Players"])


class NewPlayer(Body):
    name: str | None = None
    bot: bool = False


class Guest(game_schemas.Player):
    token: str


class NewToken(Body):
    label: str


class ReadOnlyToken(TypedDict):
    token: str


@router.post("/players", response={201: Guest, **errors(409, 429)})
def create_player(request: HttpRequest, body: NewPlayer = NewPlayer()) -> Status[Guest]:
    """Create a guest, or a bot. The token is shown only once.

    A program that chooses moves in ranked games must be a bot.
    """
    with transaction.atomic():
        guest = create_guest(client_ip(request), body.name, bot=body.bot)
        token = issue_token(guest)
    return Status(201, Guest(id=guest.id, name=guest.username, bot=guest.is_bot, token=token))


@router.get(
    "/me/data",
    response={200: dict[str, Any], **errors(401, 403, 429)},
    auth=Token(),
    url_name="my-data",
)
def get_my_data(request: HttpRequest) -> StreamingHttpResponse:
    """Everything stored about you: games and their logs, reports and their outcomes, rulings.

    It is refused to a read-only token.
    """
    (player := caller(request)).require_write_access()
    return StreamingHttpResponse(personal_data(player), content_type="application/json")


@router.post("/me/tokens", response={201: ReadOnlyToken, **errors(401, 403, 409)}, auth=Token())
def create_token(request: HttpRequest, body: NewToken) -> Status[ReadOnlyToken]:
    """Create a read-only token. It is shown only once. `label` says what it is for.

    A label has up to 60 characters, and a player can have 20 tokens.
    """
    token = issue_token(caller(request), clean_label(body.label), read_only=True)
    return Status(201, ReadOnlyToken(token=token))


@router.get("/players", response={200: Profile | list[game_schemas.Player], **errors(404)})
def get_named_player(
    request: HttpRequest, name: str | None = None, q: str | None = None
) -> Profile | list[game_schemas.Player]:
    """With `name`, that player's id and statistics. Case does not matter.

    With `q` instead, a list of up to 20 players who have it in their names, the best match first.
    """
    if name is not None and q is None:
        return describe(statistics.player_named(name), viewer=None)
    if q is not None and name is None:
        return [game_schemas.player(one) for one in search_players(q)]
    raise Malformed('Send either "name", for one player, or "q", to search by part of a name')
