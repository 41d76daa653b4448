"""Renewing a browser's session and cookies, so that they expire only after a year without play."""

from contextlib import suppress
from http import HTTPStatus

from django.conf import settings
from django.contrib.sessions.backends.base import UpdateError
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from frontend.auth.devices import note_device

_RENEWED_AT = "renewed_at"
_RENEW_EVERY_S = 7 * 24 * 60 * 60


class RenewalMiddleware(MiddlewareMixin):
    """Must come after the session, CSRF and authentication middleware."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not used_the_session(request, response):
            return response
        if not request.user.is_authenticated:
            _renew_language(request, response)
            return response
        with suppress(UpdateError, DatabaseError):
            note_device(request, request.user)
        if _renew_session(request):
            get_token(request)
            _renew_language(request, response)
        return response


def used_the_session(request: HttpRequest, response: HttpResponse) -> bool:
    """Whether the session has been read, so that looking at it again costs no query."""
    return request.session.accessed and response.status_code < HTTPStatus.INTERNAL_SERVER_ERROR


def mark_renewed(request: HttpRequest) -> None:
    request.session[_RENEWED_AT] = int(timezone.now().timestamp())


def _renew_session(request: HttpRequest) -> bool:
    """Renew the session if that is due. Returns whether it was renewed."""
    session = request.session
    if timezone.now().timestamp() - session.get(_RENEWED_AT, 0) < _RENEW_EVERY_S:
        return False
    saved_anyway = session.modified
    mark_renewed(request)
    if not saved_anyway:
        # Django would replace the page with an error if it could not save, as on a full disk.
        try:
            session.save()
        except (UpdateError, DatabaseError):
            session.modified = False
    return session.modified


def _renew_language(request: HttpRequest, response: HttpResponse) -> None:
    name = settings.LANGUAGE_COOKIE_NAME
    language = request.COOKIES.get(name, "")
    if name not in response.cookies and language in dict(settings.LANGUAGES):
        set_language_cookie(response, language)


def set_language_cookie(response: HttpResponse, language: str) -> None:
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.LANGUAGE_COOKIE_SECURE,
        samesite="Lax",
    )
