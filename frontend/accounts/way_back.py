"""Remembering where a visitor was going when they turned aside to sign in or to make an account.

It is kept in a cookie, so that it lasts through a mistyped password, a change of language and a
mail with a link for a new password, and costs no row in the database.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse

from frontend.http.local_urls import local_url, referring_page

View = TypeVar("View", bound=Callable[..., HttpResponseBase])
Response = TypeVar("Response", bound=HttpResponseBase)

_COOKIE = "way_back"
_AN_HOUR_S = 60 * 60
_PAGES_ON_THE_WAY = ["account", "sign-in", "forgotten-password", "admin:login"]


def remembers_way_back(view: View) -> View:
    """Make a page remember its `next` parameter, or else the page that led to it."""

    @wraps(view)
    def remembering(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = view(request, *args, **kwargs)
        came_from = referring_page(request)
        if came_from.startswith(tuple(map(reverse, _PAGES_ON_THE_WAY))):
            came_from = ""
        url = local_url(request, request.GET.get("next")) or came_from
        if request.method == "GET" and url:
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                _COOKIE, url, _AN_HOUR_S, secure=secure, httponly=True, samesite="Lax"
            )
        elif request.method == "GET" and "Referer" not in request.headers:
            # Whoever has typed the address is not on the way that was remembered.
            forget_way_back(response)
        return response

    return cast(View, remembering)


def way_back(request: HttpRequest, default: str) -> str:
    """The form's `next`, or else the remembered page, or else the page that is named `default`."""
    known = request.POST.get("next"), request.GET.get("next"), request.COOKIES.get(_COOKIE)
    return next(filter(None, (local_url(request, url) for url in known)), reverse(default))


def forget_way_back(response: Response) -> Response:
    response.delete_cookie(_COOKIE, samesite="Lax")
    return response
