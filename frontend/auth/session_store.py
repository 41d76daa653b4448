"""Django's database sessions and its lookup of their user, with the usual case in plain SQL."""

from typing import Any

from django.contrib import auth
from django.contrib.auth import middleware
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends import db
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from games.infra import plain_sql
from games.players.models import Player


# Stored sessions are signed with the name of this class, so it must stay the same as Django's.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        data = plain_sql.session_data(self.session_key, timezone.now())
        return super().load() if data is None else self.decode(data)


class AuthenticationMiddleware(middleware.AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(lambda: user_of(request))  # type: ignore[assignment]


def user_of(request: HttpRequest) -> Player | AnonymousUser:
    """The session's player. Anything but a valid session of an active one is left to Django."""
    player_id = request.session.get(auth.SESSION_KEY)
    if player_id and (player := plain_sql.by_id(Player, player_id)) and player.is_active:
        password_hash = request.session.get(auth.HASH_SESSION_KEY, "")
        if constant_time_compare(password_hash, player.get_session_auth_hash()):
            return player
    return auth.get_user(request)
