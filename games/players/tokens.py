"""Bearer tokens, for programs."""

import secrets
from hashlib import sha256

from games.players.models import MAX_LABEL_LENGTH, Player, Token
from games.refusal import Malformed, Refusal

MAX_TOKENS = 20


def issue_token(player: Player, label: str = "") -> str:
    if label and player.tokens.count() >= MAX_TOKENS:
        raise Refusal("too_many", f"You have {MAX_TOKENS} tokens — revoke one first")
    secret = secrets.token_urlsafe(32)
    Token.objects.create(digest=_digest(secret), player=player, label=label)
    return secret


def clean_label(typed: str) -> str:
    label = typed.strip()
    if not (0 < len(label) <= MAX_LABEL_LENGTH and label.isprintable()):
        raise Malformed(f"Say what the token is for, in 1 to {MAX_LABEL_LENGTH} plain characters")
    return label


def revoke_token(player: Player, digest: str) -> None:
    player.tokens.filter(digest=digest).delete()
    player.change()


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
