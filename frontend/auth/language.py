"""An account's language, which follows it to every browser."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from frontend.auth.renewal import set_language_cookie
from frontend.auth.sessions import signed_in_player
from frontend.http.middleware import BeforeViewMiddleware
from games.players.models import Player

_FOR_COOKIE = "account_language"


def remember_language(request: HttpRequest, language: str) -> None:
    player = signed_in_player(request)
    if player and player.is_account and language in dict(settings.LANGUAGES):
        Player.objects.filter(pk=player.pk).update(language=language)


class AccountLanguageMiddleware(BeforeViewMiddleware):
    """It acts only on pages, which load their player anyway. All else goes by the cookie."""

    def before_view(self, request: HttpRequest, view: object) -> None:
        is_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        if not (is_page and (player := signed_in_player(request)) and player.is_account):
            return
        in_cookie = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
        if not player.language:
            remember_language(request, in_cookie)
        elif player.language != in_cookie and player.language in dict(settings.LANGUAGES):
            translation.activate(player.language)
            request.META[_FOR_COOKIE] = player.language

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if language := request.META.get(_FOR_COOKIE):
            set_language_cookie(response, language)
        return response
