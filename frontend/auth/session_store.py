"""Django's database sessions and its lookup of their user, with prepared queries."""

from datetime import datetime
from typing import Any

from django.contrib import auth
from django.contrib.auth import middleware
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from games.infra.prepared import prepared
from games.players.models import Player


# Stored sessions are signed with the name of this class, so it must stay the same as Django's.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for data in _session_data(self.session_key, timezone.now()):
            return self.decode(data)
        return super().load()


class AuthenticationMiddleware(middleware.AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(lambda: user_of(request))  # type: ignore[assignment]


def user_of(request: HttpRequest) -> Player | AnonymousUser:
    """Anything but a valid session of an active player is left to Django."""
    session = request.session
    if (player_id := session.get(auth.SESSION_KEY)) is not None:
        for player in _active_player(player_id):
            password_hash = session.get(auth.HASH_SESSION_KEY, "")
            if constant_time_compare(password_hash, player.get_session_auth_hash()):
                return player
    return auth.get_user(request)


@prepared
def _session_data(key: str | None, now: datetime) -> QuerySet[Session, str]:
    current = Session.objects.filter(session_key=key, expire_date__gt=now)
    return current.values_list("session_data", flat=True)


@prepared
def _active_player(player_id: str) -> QuerySet[Player]:
    return Player.objects.filter(id=player_id, is_active=True)
