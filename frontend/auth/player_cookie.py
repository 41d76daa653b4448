"""A cookie that tells scripts who is signed in, even when the server is out of reach.

It holds the player's public id, and the server never believes it. The browser keeps a player's
tables only while the cookie names them.
"""

from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from frontend.auth.sessions import signed_in_player

_COOKIE = "player"


class PlayerCookieMiddleware(MiddlewareMixin):
    """Must come before `SessionMiddleware`, to see the session cookie that it sets."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # A response that did not need the session must not cost a query, nor need the database.
        if not request.session.accessed or response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
            return response
        player, known = signed_in_player(request), request.COOKIES.get(_COOKIE)
        session_cookie = response.cookies.get(settings.SESSION_COOKIE_NAME)
        if player is None:
            if known is not None:
                response.delete_cookie(_COOKIE, samesite="Lax")
        elif session_cookie or known != player.id:
            # It expires with the session cookie. If that is an older one, whose age is unknown, it
            # lasts until the browser is closed.
            response.set_cookie(
                _COOKIE,
                player.id,
                max_age=session_cookie["max-age"] if session_cookie else None,
                secure=settings.SESSION_COOKIE_SECURE,
                samesite="Lax",
            )
        return response
