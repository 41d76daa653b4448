"""A site's Ed25519 signatures. Each is written as its public key, a dot and its bytes, in hex."""

import re

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

_SIGNATURE = re.compile(r"([0-9a-f]{64})\.([0-9a-f]{128})")


class BadSignature(ValueError):
    pass


class Signer:
    def __init__(self, seed: bytes) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(seed)
        self.public_key = self._key.public_key().public_bytes_raw().hex()

    def sign(self, message: str) -> str:
        return f"{self.public_key}.{self._key.sign(message.encode()).hex()}"


def log_message(game_id: str, last_hash: str) -> str:
    """What a log's signature signs. The last hash stands for all of its events."""
    return f"freecell-arena log {game_id} {last_hash}"


def check_signature(signature: object, message: str, key: str | None = None) -> str:
    """Returns the public key that made it, which must be `key` if given. Raises `BadSignature`."""
    if signature is None:
        raise BadSignature("It has no signature")
    if not (isinstance(signature, str) and (parts := _SIGNATURE.fullmatch(signature))):
        raise BadSignature("Its signature is not in the form that a site writes")
    if key not in (None, parts[1]):
        raise BadSignature(f"Its signature is by another key, {parts[1]}")
    try:
        public_key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(parts[1]))
        public_key.verify(bytes.fromhex(parts[2]), message.encode())
    except InvalidSignature:
        raise BadSignature("Its signature is wrong: it was changed after it was signed") from None
    return parts[1]
