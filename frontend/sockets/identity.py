"""Finding a socket's player from the token or the session cookie in its handshake."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, parse_cookie

from frontend.auth.session_store import SessionStore, user_of
from games.players.models import Player
from games.players.tokens import player_with_token


class Credentials(NamedTuple):
    authorization: str | None = None
    session_key: str = ""


def credentials_in(headers: dict[str, str]) -> Credentials | None:
    if "authorization" in headers:
        return Credentials(headers["authorization"])
    key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
    return Credentials(session_key=key) if key.isalnum() and _is_from_this_site(headers) else None


def identify(credentials: Credentials) -> Player | None:
    """Raises `Refusal` for a token that is not known, and for a suspended player."""
    if credentials.authorization is not None:
        player: Player | None = player_with_token(credentials.authorization)
    else:
        player = _player_in_session(credentials.session_key)
    if player is not None:
        player.require_not_suspended()
    return player


def _player_in_session(session_key: str) -> Player | None:
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user = user_of(request)
    return user if isinstance(user, Player) else None


def _is_from_this_site(headers: dict[str, str]) -> bool:
    """Any page can open a socket with the visitor's cookie, even from another port of this host."""
    host = headers.get("host", "").lower()
    return headers.get("origin", "").lower() in (f"http://{host}", f"https://{host}")
