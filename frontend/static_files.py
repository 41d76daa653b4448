"""Static files are sent gzipped, with no build step to prepare them.

Pages are left alone: their compressed length could give a secret away.
"""

import gzip
import re
from functools import lru_cache
from http import HTTPStatus
from io import BytesIO
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from whitenoise.middleware import WhiteNoiseMiddleware

_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")
_IS_TEXT = re.compile(r"text/|image/svg")


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> HttpResponse:
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):
            # WhiteNoise knows the file's tag only as it was before it was weakened below.
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")
        found = static_file.get_response(request.method, request.META)
        status, headers = found.status, dict(found.headers)
        # The files are small, and a stream would be read in the event loop.
        with found.file or BytesIO() as content:
            response = HttpResponse(content.read(), status=status, headers=headers)
        if _IS_TEXT.match(headers.get("Content-Type", "")):
            patch_vary_headers(response, ["Accept-Encoding"])
            whole = request.method == "GET" and status == HTTPStatus.OK
            if whole and _TAKES_GZIP.search(request.headers.get("Accept-Encoding", "")):
                _compress(response)
        return response


def _compress(response: HttpResponse) -> None:
    response.content = _gzipped(response.content)
    response["Content-Encoding"] = "gzip"
    response["Content-Length"] = len(response.content)
    response["ETag"] = f"W/{response['ETag']}"


@lru_cache(maxsize=256)
def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=6)
