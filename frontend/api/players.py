from django.db import transaction
from django.http import HttpRequest
from ninja import Router, Status

from frontend import shapes
from frontend.api.conventions import Body, errors
from frontend.visitors import address_of
from games.players.guests import create_guest
from games.players.tokens import issue_token

router = Router(tags=["Players"])


class NewPlayer(Body):
    name: str | None = None


class Guest(shapes.Player):
    token: str


@router.post("/players", response={201: Guest, **errors(409, 429)})
def create_player(request: HttpRequest, body: NewPlayer = NewPlayer()) -> Status[Guest]:
    """Make a guest. The token is shown only this once."""
    with transaction.atomic():
        guest = create_guest(address_of(request), body.name)
        return Status(201, Guest(**shapes.player(guest), token=issue_token(guest)))
