"""Making guests."""

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction

from games.players.models import Player
from games.players.names import clean_name, friendly_name
from games.players.throttles import NEW_GUESTS
from games.refusal import Refusal

_NAME_DRAWS = 20


def create_guest(address: str, name: str | None = None) -> Player:
    """A new player with no password, and a friendly name unless one is given."""
    NEW_GUESTS.check(address)
    names = (friendly_name() for _ in range(_NAME_DRAWS)) if name is None else [clean_name(name)]
    for candidate in names:
        try:
            with transaction.atomic():
                guest = Player.objects.create(username=candidate, password=make_password(None))
        except IntegrityError:
            continue
        NEW_GUESTS.count(address)
        return guest
    raise Refusal("name_taken", "That name is taken — choose another")
