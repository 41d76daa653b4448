"""Who is at the other end of a socket."""

from importlib import import_module

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, parse_cookie

from frontend.sockets.connection import Scope
from games.players.models import Player
from games.players.tokens import player_with_token


def identify(scope: Scope) -> Player | None:
    """Raises `Refusal` for a token that is not known."""
    headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
    if "authorization" in headers:
        return player_with_token(headers["authorization"])
    if not _is_from_this_site(headers):
        return None
    session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
    if not session_key.isalnum():
        return None
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user = get_user(request)
    return user if isinstance(user, Player) else None


def _is_from_this_site(headers: dict[str, str]) -> bool:
    """Any page can open a socket with the visitor's cookie, even from another port of this host."""
    host = headers.get("host", "").lower()
    return headers.get("origin", "").lower() in (f"http://{host}", f"https://{host}")
