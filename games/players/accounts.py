"""Creating and changing players."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError, transaction

from games.players.models import BarredName, Player
from games.players.names import clean_name, friendly_name, name_key
from games.players.networks import note_network
from games.players.rate_limits import FAILED_SIGN_INS, NEW_GUESTS
from games.refusal import Malformed, Refusal, excerpt, gettext_noop

T = TypeVar("T")

_MAX_EMAIL_LENGTH = 254
_NAME_DRAWS = 20


def create_guest(ip_address: str, name: str | None = None, *, bot: bool = False) -> Player:
    """A new guest, with a generated name unless one is given."""
    NEW_GUESTS.check(ip_address)
    guest = _with_free_name(
        name,
        lambda free: Player.objects.create(username=free, password=make_password(None), is_bot=bot),
    )
    NEW_GUESTS.count(ip_address)
    note_network(guest.id, ip_address)
    return guest


def rename(player: Player, name: str | None) -> None:
    try:
        _with_free_name(name, lambda free: player.change(username=free))
    except Refusal:
        player.refresh_from_db()
        raise


def clean_password(password: str) -> str:
    try:
        validate_password(password)
    except ValidationError as error:
        # Django has translated these already. A refusal's message has no final period.
        raise Malformed(" ".join(error.messages).removesuffix(".")) from None
    return password


def clean_email(typed: str) -> str:
    """The e-mail address is optional, so an empty one is valid."""
    email = typed.strip()
    try:
        if email:
            validate_email(email if len(email) <= _MAX_EMAIL_LENGTH else "")
    except ValidationError:
        raise Malformed(
            gettext_noop("%(text)s is not an e-mail address"), text=excerpt(email)
        ) from None
    return email


def set_password(player: Player, password: str) -> None:
    player.change(password=make_password(clean_password(password)))


def create_account(ip_address: str, name: str | None, password: str, email: str | None) -> Player:
    # Hashing is slow, and must not hold the database's write lock.
    hashed = make_password(clean_password(password))
    with transaction.atomic():
        player = create_guest(ip_address, name)
        player.change(password=hashed, email=email or "")
    return player


def make_account_of_guest(
    guest: Player, name: str | None, password: str, email: str | None
) -> None:
    """The guest keeps their games. A name or an e-mail address that is `None` stays as it is."""
    hashed = make_password(clean_password(password))
    with transaction.atomic():
        if name not in (None, guest.username):
            guest.require_not_suspended()
            rename(guest, name)
        guest.change(password=hashed, email=guest.email if email is None else email)


def confirm_password(player: Player, password: str, ip_address: str) -> None:
    """A wrong password counts as a failed sign-in. A player who has none always passes."""
    if player.has_usable_password():
        FAILED_SIGN_INS.check(ip_address, player.name_key)
        if not player.check_password(password):
            FAILED_SIGN_INS.count(ip_address, player.name_key)
            raise Refusal("wrong_password", gettext_noop("That is not your current password"))


def _with_free_name(name: str | None, store: Callable[[str], T]) -> T:
    """Call `store` with the name or, if there is none, with a generated one. Raises `Refusal`."""
    names = (friendly_name() for _ in range(_NAME_DRAWS)) if name is None else [clean_name(name)]
    for candidate in names:
        if BarredName.objects.filter(name_key=name_key(candidate)).exists():
            continue
        with suppress(IntegrityError), transaction.atomic():
            return store(candidate)
    raise Refusal("name_taken", gettext_noop("That name is taken — choose another"))
