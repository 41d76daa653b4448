"""Who is behind a browser's request."""

from django.contrib.auth import login
from django.http import HttpRequest

from games.players.guests import create_guest
from games.players.models import Player


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def signed_in_player(request: HttpRequest) -> Player | None:
    return request.user if request.user.is_authenticated else None


def player_or_new_guest(request: HttpRequest) -> Player:
    """Only starting a game calls this, so looking around leaves no guest behind."""
    if (player := signed_in_player(request)) is None:
        player = create_guest(address_of(request))
        login(request, player)
    return player
