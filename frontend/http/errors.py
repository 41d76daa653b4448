"""A refusal as an HTTP response: JSON for the API, a page for people."""

from http import HTTPStatus
from typing import Any

from django.core.exceptions import (
    BadRequest,
    DisallowedHost,
    RequestDataTooBig,
    SuspiciousOperation,
)
from django.http import HttpRequest, HttpResponse, JsonResponse, UnreadablePostError
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from frontend.http.error_codes import status_of
from frontend.http.forms import Form
from frontend.http.local_urls import referring_page
from games.infra.db_threads import unavailable
from games.players.rate_limits import RateLimited
from games.refusal import Malformed, Refusal, gettext_noop

SITE_IS_UP = "X-Site-Is-Up"
"""A header on a 503 that is about one request, so that the service worker shows its message."""

# The fields that an error page may show again. Passwords are deliberately not listed.
_TYPED_FIELDS = [
    "username",
    "name",
    "new_name",
    "email",
    "label",
    "reason",
    "solution",
    "start",
    "roster",
]


def wants_json(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"


def mark_refused(response: HttpResponse, refusal: Refusal | None) -> HttpResponse:
    """Give a response the status and headers of a refusal, or with none, of an invalid form."""
    response.status_code = status_of(refusal) if refusal else HTTPStatus.BAD_REQUEST
    if isinstance(refusal, RateLimited) and refusal.retry_after_s is not None:
        response["Retry-After"] = refusal.retry_after_s
    if refusal and refusal.code == "unavailable" and refusal.message != unavailable().message:
        response[SITE_IS_UP] = "true"
    return response


def render_form_page(
    request: HttpRequest, template: str, context: dict[str, Any], form: Form | None
) -> HttpResponse:
    """A page whose status says whether the form that was sent had errors."""
    page = render(request, template, context)
    return mark_refused(page, form.refusal) if form and form.errors else page


def refusal_response(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    status, message = status_of(refusal), refusal.worded(translation)
    if request.path.startswith(("/api/", "/healthz")) or wants_json(request):
        headers = {"WWW-Authenticate": "Bearer"} if status == HTTPStatus.UNAUTHORIZED else {}
        body = {"code": refusal.code, "message": message}
        return mark_refused(JsonResponse(body, headers=headers), refusal)
    # Rendered without the request, whose user may be in a database that is down.
    context = {
        "refusal": refusal,
        "heading": _heading(refusal),
        "message": message,
        "typed": typed_text(request),
    }
    page = HttpResponse()
    if request.method == "POST":
        # A form's URL may have no page, so signing in or choosing a language must not return to it.
        page["Referrer-Policy"] = "strict-origin"
        if refusal.code == "not_signed_in":
            context["form_page"] = referring_page(request)
    page.content = render_to_string("refused.html", context)
    return mark_refused(page, refusal)


def _heading(refusal: Refusal) -> str:
    headings = {"sealed": _("Sealed"), "not_found": _("Not found")}
    return headings.get(refusal.code, _("That did not work"))


def typed_text(request: HttpRequest) -> dict[str, str]:
    """What the user typed into the form that sent this request, by field."""
    try:
        if request.method == "POST":
            return {name: text for name in _TYPED_FIELDS if (text := request.POST.get(name))}
        return {}
    except (BadRequest, MultiPartParserError, SuspiciousOperation, UnreadablePostError):
        # The request is being refused because its body cannot be read.
        return {}


def damaged_log() -> Refusal:
    return Refusal(
        "unavailable",
        gettext_noop("This game's stored log does not verify — tell the site's admin"),
    )


def too_large() -> Refusal:
    return Refusal("too_large", gettext_noop("A request's body can be at most 256 KiB"))


def csrf_refusal() -> Refusal:
    return Refusal(
        "csrf", gettext_noop("The CSRF token is missing or old — allow cookies, reload and retry")
    )


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refusal_response(request, csrf_refusal())


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_response(
        request, Refusal("not_found", gettext_noop("There is nothing at this URL"))
    )


def too_many_requests(request: HttpRequest) -> HttpResponse:
    message = gettext_noop("That was too many tries — try again in five minutes")
    return refusal_response(request, RateLimited(message, 5 * 60))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    refusal: Refusal = Malformed(gettext_noop("The server could not understand this request"))
    if isinstance(exception, RequestDataTooBig):
        refusal = too_large()
    elif isinstance(exception, DisallowedHost):
        refusal = Malformed(
            gettext_noop("This host name is not in the site's FREECELL_ALLOWED_HOSTS")
        )
    return refusal_response(request, refusal)
