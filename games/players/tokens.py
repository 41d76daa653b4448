"""Bearer tokens, for programs."""

import secrets
from hashlib import sha256

from django.db.models import QuerySet

from games.players.models import MAX_LABEL_LENGTH, Player, Token
from games.players.names import clean_line
from games.refusal import Malformed, Refusal, gettext_noop, ngettext_lazy

MAX_TOKENS = 20


def issue_token(player: Player, label: str = "", *, read_only: bool = False) -> str:
    if label and player.tokens.count() >= MAX_TOKENS:
        raise Refusal(
            "too_many",
            ngettext_lazy(
                "You have %(count)d token — revoke one first",
                "You have %(count)d tokens — revoke one first",
                "count",
            ),
            count=MAX_TOKENS,
        )
    secret = secrets.token_urlsafe(32)
    Token.objects.create(digest=_digest(secret), player=player, label=label, read_only=read_only)
    return secret


def clean_label(typed: str) -> str:
    if not typed.strip():
        raise Malformed(gettext_noop("Say what the token is for"))
    return clean_line(typed, MAX_LABEL_LENGTH)


def has_token(player: Player, secret: str) -> bool:
    return player.tokens.filter(digest=_digest(secret)).exists()


def revoke_token(player: Player, digest: str) -> None:
    player.tokens.filter(digest=digest).delete()
    # This updates `changed_at`, so the sockets that used the token get closed.
    player.change()


def player_with_token(authorization: str) -> Player:
    """The player whose token is in an `Authorization` header. Raises `Refusal`."""
    scheme, _, secret = authorization.strip().partition(" ")
    if scheme.lower() != "bearer":
        raise Refusal("unauthorized", 'Send the token as "Authorization: Bearer TOKEN"')
    for token in _valid_token(_digest(secret.strip())):
        token.player.read_only = token.read_only
        return token.player
    raise Refusal("unauthorized", "That token is not known here")


def _valid_token(digest: str) -> QuerySet[Token]:
    return Token.objects.filter(digest=digest, player__is_active=True).select_related("player")


def _digest(secret: str) -> str:
    # A fast hash is enough: 256 random bits cannot be guessed.
    return sha256(secret.encode()).hexdigest()
