"""Middleware that turns refusals into responses, forbids caching, and answers other origins."""

import logging
from http import HTTPStatus

from django.db import DataError
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from frontend.http.errors import damaged_log, mark_refused, refusal_response, typed_text
from frontend.http.forms import Form
from games.infra.db_threads import OUTAGES, unavailable
from games.log import BadEvent
from games.refusal import Malformed, Refusal, gettext_noop
from games.store.health import is_unreachable, note_outage

logger = logging.getLogger(__name__)

_PREFLIGHT_MAX_AGE_S = 24 * 60 * 60


class RefusalMiddleware(MiddlewareMixin):
    """Turns the refusals that views raise, and database errors, into error responses."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # PostgreSQL rejects any query that contains a NUL character.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return refusal_response(
                request, Malformed(gettext_noop("A URL cannot contain a NUL character"))
            )
        return refusal_response(request, unavailable()) if is_unreachable() else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _response_to(request, error)

    def process_template_response(
        self, request: HttpRequest, response: TemplateResponse
    ) -> HttpResponse:
        """django-allauth's views return 200 even if their form hit a rate limit."""
        form = (response.context_data or {}).get("form")
        if isinstance(form, Form) and form.refusal:
            mark_refused(response, form.refusal)
        return response

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if _would_lose_typed_reason(request, response):
            refusal = Refusal("not_signed_in", gettext_noop("You are not signed in as a moderator"))
            return refusal_response(request, refusal)
        if response.status_code != HTTPStatus.METHOD_NOT_ALLOWED:
            return response
        allowed = response["Allow"]
        refusal = Refusal(
            "method_not_allowed", gettext_noop("This URL accepts only %(methods)s"), methods=allowed
        )
        explained = refusal_response(request, refusal)
        explained["Allow"] = allowed
        return explained


class BeforeViewMiddleware(MiddlewareMixin):
    """For a step that may read the database. Django passes only a view's errors to middleware."""

    def before_view(self, request: HttpRequest, view: object) -> HttpResponse | None:
        raise NotImplementedError

    def process_view(self, request: HttpRequest, view: object, *_: object) -> HttpResponse | None:
        try:
            return self.before_view(request, view)
        except (Refusal, *OUTAGES) as error:
            return _response_to(request, error)


def _response_to(request: HttpRequest, error: Exception) -> HttpResponse | None:
    match error:
        case Refusal():
            return refusal_response(request, error)
        case BadEvent():
            return refusal_response(request, damaged_log())
        case DataError():
            return refusal_response(
                request, Malformed(gettext_noop("A field has a value that cannot be stored"))
            )
        case _ if isinstance(error, OUTAGES):
            logger.error("The database failed a request: %s", error)
            note_outage(error)
            return refusal_response(request, unavailable())
    return None


def _would_lose_typed_reason(request: HttpRequest, response: HttpResponse) -> bool:
    """The admin redirects a moderator who was signed out, and drops the reason that they wrote."""
    location = response.get("Location")
    to_sign_in = location is not None and location.startswith(reverse("admin:login"))
    return to_sign_in and "reason" in typed_text(request)


class NeverCacheMiddleware(MiddlewareMixin):
    """Forbids caching, unless a view marks its response as public.

    Most responses depend on who asks, so a cache could show a game to someone it is sealed to.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if "public" not in response.get("Cache-Control", ""):
            add_never_cache_headers(response)
        return response


class CorsMiddleware(MiddlewareMixin):
    """Lets a page on any other site read the API, as a visitor or with a token.

    A browser never shows such a page the answer to a request with cookies, because the origin is
    `*` and credentials are not allowed.
    """

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        asked_for = request.META.get("HTTP_ACCESS_CONTROL_REQUEST_METHOD")
        if request.method != "OPTIONS" or not _is_api_read(request, asked_for):
            return None
        headers = {
            "Access-Control-Allow-Origin": "*",
            "Access-Control-Allow-Headers": "Authorization, Content-Type",
            "Access-Control-Max-Age": _PREFLIGHT_MAX_AGE_S,
        }
        return HttpResponse(status=HTTPStatus.NO_CONTENT, headers=headers)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if _is_api_read(request, request.method):
            response["Access-Control-Allow-Origin"] = "*"
            response["Access-Control-Expose-Headers"] = "Retry-After"
        return response


def _is_api_read(request: HttpRequest, method: str | None) -> bool:
    return request.path.startswith("/api/") and method in ("GET", "HEAD")
