"""Remembering where a visitor was going when they turned aside to sign in or to make an account.

It is kept in a cookie, so that it lasts through a mistyped password, a change of language and a
mail with a link for a new password, and costs no row in the database.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from frontend.http.local_urls import local_url, referring_page

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

_COOKIE = "way_back"
_AN_HOUR_S = 60 * 60
_PAGES_ON_THE_WAY = ["account", "sign-in", "forgotten-password"]


def remembers_way_back(view: View) -> View:
    """Make a page remember its `next` parameter, or else the page that led to it."""

    @wraps(view)
    def remembering(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = view(request, *args, **kwargs)
        url = local_url(request, request.GET.get("next")) or referring_page(request)
        on_the_way = tuple(map(reverse, _PAGES_ON_THE_WAY))
        if request.method == "GET" and url and not url.startswith(on_the_way):
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                _COOKIE, url, _AN_HOUR_S, secure=secure, httponly=True, samesite="Lax"
            )
        return response

    return cast(View, remembering)


def go_back(request: HttpRequest, default: str) -> HttpResponse:
    """Redirect to the form's `next`, or else to the remembered page, which is then forgotten."""
    known = request.POST.get("next"), request.GET.get("next"), request.COOKIES.get(_COOKIE)
    response = redirect(next(filter(None, (local_url(request, url) for url in known)), default))
    response.delete_cookie(_COOKIE, samesite="Lax")
    return response
