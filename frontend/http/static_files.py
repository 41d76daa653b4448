"""Static files, served by WhiteNoise and gzipped by Django.

WhiteNoise only serves compressed files that a build step has prepared, and there is no build step.
Pages are not compressed, because their compressed length could reveal a secret (BREACH). The one
exception, `render_start_page`, says why it is safe.
"""

import re
from http import HTTPStatus
from io import BytesIO
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from whitenoise.middleware import WhiteNoiseMiddleware

_IS_TEXT = re.compile(r"text/|image/svg")
# Django would take this for a request to use gzip.
_REFUSES_GZIP = re.compile(r"\bgzip\s*;\s*q=0(\.0*)?\s*(,|$)")


class _UnpaddedGZip(GZipMiddleware):
    # Random padding protects secrets, and a static file has none.
    max_random_bytes = 0


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    def __init__(self, get_response: Any) -> None:
        super().__init__(get_response)
        self._gzip = _UnpaddedGZip(get_response)

    def serve(self, static_file: Any, request: HttpRequest) -> HttpResponseBase:
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):
            # Compression makes an ETag weak, and WhiteNoise knows only the strong one.
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")
        found = static_file.get_response(request.method, request.META)
        headers = dict(found.headers)
        # The ETag says the same, and a page has so many files that each header costs kilobytes.
        headers.pop("Last-Modified", None)
        # The files are small, and a streaming response would be read in the event loop.
        with found.file or BytesIO() as content:
            response = HttpResponse(content.read(), status=found.status, headers=headers)
        if not _IS_TEXT.match(headers.get("Content-Type", "")):
            return response
        response["Vary"] = "Accept-Encoding"
        refused = _REFUSES_GZIP.search(request.headers.get("Accept-Encoding", ""))
        if refused or found.status != HTTPStatus.OK:
            return response
        return self._gzip.process_response(request, response)
