"""Keeping a backup's players signed in on a site that has another secret key."""

from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.core import signing
from django.db.models import Model
from django.utils.crypto import salted_hmac

from games.players.models import Player

_BATCH_SIZE = 500
_PASSWORD_SALT = "django.contrib.auth.models.AbstractBaseUser.get_session_auth_hash"


def carry_sessions_over(header: dict[str, Any], models: dict[str, type[Model]]) -> bool:
    """Returns whether they work. Before version 0.3, a backup had only a fingerprint of the key."""
    if (key := header.get("signed_with")) is None:
        fingerprint = salted_hmac("backup", "", algorithm="sha256").hexdigest()[:8]
        return bool(header["secret_key"] == fingerprint)
    if key != settings.SECRET_KEY and "django_session" in models:
        _sign_again(models["django_session"], models[Player._meta.db_table], key)
    return True


def _sign_again(sessions: Any, players: Any, old_key: str) -> None:
    store, after = SessionStore(), ""
    while rows := [*sessions.objects.filter(pk__gt=after).order_by("pk")[:_BATCH_SIZE]]:
        contents = [_decode(row.session_data, old_key, store.key_salt) for row in rows]
        signed_in = players._base_manager.filter(pk__in=[one.get(SESSION_KEY) for one in contents])
        passwords = dict(signed_in.values_list("pk", "password"))
        for row, content in zip(rows, contents, strict=True):
            player = Player(password=passwords.get(content.get(SESSION_KEY), ""))
            # A session that a change of password has ended must stay ended.
            if content.get(HASH_SESSION_KEY) == _password_hash(player, old_key):
                content[HASH_SESSION_KEY] = player.get_session_auth_hash()
            row.session_data = store.encode(content)
        options = {"unique_fields": ["pk"], "update_fields": ["session_data"]}
        sessions.objects.bulk_create(rows, update_conflicts=True, **options)
        after = rows[-1].pk


def _password_hash(player: Player, key: str) -> str:
    return salted_hmac(_PASSWORD_SALT, player.password, key, algorithm="sha256").hexdigest()


def _decode(data: str, key: str, salt: str) -> dict[str, Any]:
    try:
        return dict(signing.loads(data, key, salt))
    except signing.BadSignature:
        return {}
