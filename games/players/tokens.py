"""Bearer tokens, for programs."""

import secrets
from hashlib import sha256

from games.players.models import Player, Token
from games.refusal import Refusal


def issue_token(player: Player) -> str:
    secret = secrets.token_urlsafe(32)
    Token.objects.create(digest=_digest(secret), player=player)
    return secret


def player_with_token(authorization: str) -> Player:
    """Whom an `Authorization` header stands for. Raises `Refusal`."""
    scheme, _, secret = authorization.strip().partition(" ")
    if scheme.lower() != "bearer":
        raise Refusal("unauthorized", 'Send the token as "Authorization: Bearer TOKEN"')
    player = Player.objects.filter(tokens__digest=_digest(secret.strip()), is_active=True).first()
    if player is None:
        raise Refusal("unauthorized", "That token is not known here")
    return player


def _digest(secret: str) -> str:
    # A fast hash is enough: 256 random bits cannot be guessed.
    return sha256(secret.encode()).hexdigest()
