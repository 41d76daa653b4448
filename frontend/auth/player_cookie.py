"""A cookie that tells scripts who is signed in, even when the server is out of reach.

It holds the player's public id, and the server never believes it. The browser keeps a player's
tables only while the cookie names them.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from frontend.auth.renewal import used_the_session
from frontend.auth.sessions import signed_in_player

_COOKIE = "player"


class PlayerCookieMiddleware(MiddlewareMixin):
    """Must come before `SessionMiddleware`, to see the session cookie that it sets."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not used_the_session(request, response):
            return response
        player, known = signed_in_player(request), request.COOKIES.get(_COOKIE)
        if player is None:
            if known is not None:
                response.delete_cookie(_COOKIE, samesite="Lax")
        elif settings.SESSION_COOKIE_NAME in response.cookies or known != player.id:
            response.set_cookie(
                _COOKIE,
                player.id,
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                samesite="Lax",
            )
        return response
