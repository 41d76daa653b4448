"""A cookie that tells scripts who is signed in, even when the server is out of reach.

It holds the player's public id, and the server never believes it. The browser keeps a player's
tables only while the cookie names them. A second cookie tells the next page that a player has left
on purpose, so that it removes all that was theirs. A session that was lost leaves waiting moves.
"""

from django.conf import settings
from django.contrib.auth import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from frontend.auth.renewal import used_the_session
from frontend.auth.sessions import signed_in_player
from games.players.models import Player

_COOKIE = "player"
_LEFT_COOKIE = "player_left"


class PlayerCookieMiddleware(MiddlewareMixin):
    """Must come before `SessionMiddleware`, to see the session cookie that it sets."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not used_the_session(request, response):
            return response
        player, known = signed_in_player(request), request.COOKIES.get(_COOKIE)
        if _LEFT_COOKIE in request.META or (player and known and known != player.id):
            _set(response, _LEFT_COOKIE, "1")
        if player is None:
            if _is_from_another_database(request):
                _keep_session_cookie(response)
            elif known is not None:
                response.delete_cookie(_COOKIE, samesite="Lax")
        elif settings.SESSION_COOKIE_NAME in response.cookies or known != player.id:
            _set(response, _COOKIE, player.id)
        return response


def _is_from_another_database(request: HttpRequest) -> bool:
    """The right one may yet be restored, and the session's cookie is a guest's only way back in.

    A session that was ended on purpose is of a player whom this database knows.
    """
    player_id = request.COOKIES.get(_COOKIE, "")
    return (
        settings.SESSION_COOKIE_NAME in request.COOKIES
        and _LEFT_COOKIE not in request.META
        and player_id.isalnum()
        and not Player.objects.filter(pk=player_id).exists()
    )


def _keep_session_cookie(response: HttpResponse) -> None:
    """Django deletes the cookie of a session that it cannot find, by sending an empty one."""
    sent = response.cookies.get(settings.SESSION_COOKIE_NAME)
    if sent is not None and not sent.value:
        del response.cookies[settings.SESSION_COOKIE_NAME]


@receiver(user_logged_out)
def _note_sign_out(request: HttpRequest, **_: object) -> None:
    request.META[_LEFT_COOKIE] = True


def _set(response: HttpResponse, name: str, value: str) -> None:
    response.set_cookie(
        name,
        value,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )
