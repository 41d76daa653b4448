"""Signing with the site's key."""

import secrets
from collections.abc import Sequence

from games import log
from games.infra.plain_sql import by_id
from games.log.signatures import Signer, log_message
from games.signing.models import SigningKey

_THE_KEY = 1


def site_signer() -> Signer:
    """The first call makes the key."""
    if (key := by_id(SigningKey, _THE_KEY)) is None:
        new = {"seed": secrets.token_hex(32)}
        key, _ = SigningKey.objects.get_or_create(pk=_THE_KEY, defaults=new)
    return Signer(bytes.fromhex(key.seed))


def signed_log(state: log.GameState, events: Sequence[log.Event]) -> log.Log:
    """The export of a verified log. Only that of an ended game is signed."""
    exported = log.export(state, events)
    if state.ended:
        exported["signature"] = site_signer().sign(log_message(state.game_id, state.hash))
    return exported
