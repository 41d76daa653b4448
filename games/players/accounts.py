"""Creating and changing players."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError, transaction
from django.db.models import Q

from games.players.lookalikes import look_key
from games.players.models import Adoption, BarredName, Player
from games.players.names import clean_name, friendly_name, name_key
from games.players.networks import note_network
from games.players.rate_limits import NEW_GUESTS
from games.players.words import is_reserved, refuse_blocked_words
from games.refusal import Malformed, Refusal, excerpt, gettext_noop

T = TypeVar("T")

_MAX_EMAIL_LENGTH = 254
_NAME_DRAWS = 20


def create_guest(ip_address: str, name: str | None = None, *, bot: bool = False) -> Player:
    """A new guest, with a generated name unless one is given."""
    if settings.FREECELL_MEMBERS_ONLY:
        raise Refusal("needs_account", gettext_noop("This site is for members, and has no guests"))
    return _create(ip_address, name, password=make_password(None), is_bot=bot)


def rename(player: Player, name: str | None) -> None:
    """To a name of their choice, or a generated one. Raises `Refusal`."""
    if name is not None and clean_name(name) != player.username:
        _require_fit_name(clean_name(name), player)
    restore_name(player, name)


def restore_name(player: Player, name: str | None) -> None:
    """Like `rename`, for a name that they have had before, and so may keep."""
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
    return email.lower()


def set_password(player: Player, password: str) -> None:
    player.change(password=hash_password(password))


def hash_password(password: str | None) -> str:
    """`None` gives a hash that no password matches. Raises `Malformed`."""
    return make_password(None if password is None else clean_password(password))


def create_account(ip_address: str, name: str | None, password_hash: str) -> Player:
    return _create(ip_address, name, password=password_hash, is_account=True)


def make_account_of_guest(guest: Player, name: str | None, password_hash: str) -> None:
    """The guest keeps their games. A name that is `None` stays as it is."""
    if name not in (None, guest.username):
        guest.require_not_suspended()
        rename(guest, name)
    guest.change(password=password_hash)


def account_behind(player_id: str) -> str:
    """The id of the account that has adopted this player, or else their own."""
    adoption = Adoption.objects.filter(guest=player_id).first()
    return adoption.account_id if adoption else player_id


def _create(ip_address: str, name: str | None, **fields: object) -> Player:
    NEW_GUESTS.check(ip_address)
    if name is not None:
        _require_fit_name(clean_name(name), None)
    player = _with_free_name(name, lambda free: Player.objects.create(username=free, **fields))
    NEW_GUESTS.count(ip_address)
    note_network(player.id, ip_address)
    return player


def _require_fit_name(name: str, player: Player | None) -> None:
    refuse_blocked_words(name)
    if not (player and player.is_staff) and is_reserved(name):
        raise Refusal(
            "name_taken", gettext_noop("That name is reserved for the site — choose another")
        )
    key = look_key(name)
    # One who has the very same name is found when it is stored.
    others = Player.objects.exclude(pk=player and player.pk).exclude(name_key=name_key(name))
    is_own_name = player and player.name_key == name_key(name) and player.look_key == key
    if not is_own_name and others.filter(Q(look_key=key) | Q(name_key=key)).exists():
        raise Refusal(
            "name_taken", gettext_noop("That name looks like another player’s — choose another")
        )


def _with_free_name(name: str | None, store: Callable[[str], T]) -> T:
    """Call `store` with the name or, if there is none, with a generated one. Raises `Refusal`."""
    names = (friendly_name() for _ in range(_NAME_DRAWS)) if name is None else [clean_name(name)]
    for candidate in names:
        if BarredName.objects.filter(name_key=name_key(candidate)).exists():
            continue
        with suppress(IntegrityError), transaction.atomic():
            return store(candidate)
    raise Refusal("name_taken", gettext_noop("That name is taken — choose another"))
