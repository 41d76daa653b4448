"""What holds for every page and route."""

import logging
from http import HTTPStatus

from django.db import DataError
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from frontend.errors import damaged_log, refusal_response
from games.log import BadEvent
from games.refusal import Malformed, Refusal
from games.store.health import is_out_of_reach, note_outage
from games.store.threads import OUTAGES, unavailable

logger = logging.getLogger(__name__)


class RefusalMiddleware(MiddlewareMixin):
    """Views raise refusals; this answers them."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # PostgreSQL cannot even be asked for such a text.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return refusal_response(request, Malformed("An address cannot hold a NUL character"))
        return refusal_response(request, unavailable()) if is_out_of_reach() else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        match error:
            case Refusal():
                return refusal_response(request, error)
            case BadEvent():
                return refusal_response(request, damaged_log())
            case DataError():
                return refusal_response(request, Malformed("A field holds what cannot be stored"))
            case _ if isinstance(error, OUTAGES):
                logger.error("The database failed a request: %s", error)
                note_outage(error)
                return refusal_response(request, unavailable())
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != HTTPStatus.METHOD_NOT_ALLOWED:
            return response
        allowed = response["Allow"]
        refusal = Refusal("method_not_allowed", f"This address takes only {allowed}")
        explained = refusal_response(request, refusal)
        explained["Allow"] = allowed
        return explained


class NeverCacheMiddleware(MiddlewareMixin):
    """An answer depends on who asks, so a cache could hand an open game to a sealed viewer."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        add_never_cache_headers(response)
        return response
