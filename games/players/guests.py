"""Making guests."""

from django.contrib.auth.hashers import make_password

from games.players.models import Player
from games.players.rate_limits import NEW_GUESTS
from games.players.unique_names import with_free_name


def create_guest(address: str, name: str | None = None) -> Player:
    """A new player with no password, and a friendly name unless one is given."""
    NEW_GUESTS.check(address)
    guest = with_free_name(
        name, lambda free: Player.objects.create(username=free, password=make_password(None))
    )
    NEW_GUESTS.count(address)
    return guest
