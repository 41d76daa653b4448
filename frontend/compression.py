"""Static files are sent gzipped, with no build step to prepare them.

Django 5.2's own middleware gzips each chunk of an async stream apart, and browsers read only the
first. Pages are left alone: their compressed length could give a secret away.
"""

import gzip
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import lru_cache
from http import HTTPStatus
from typing import cast

from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.utils.cache import patch_vary_headers
from django.utils.decorators import async_only_middleware

GetResponse = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")
_IS_TEXT = re.compile(r"text/|image/svg")


@async_only_middleware
def compress_static_files(get_response: GetResponse) -> GetResponse:
    async def middleware(request: HttpRequest) -> HttpResponseBase:
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):
            # ServeStatic knows the file's tag only as it was before it was weakened below.
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")
        response = await get_response(request)
        if isinstance(response, FileResponse) and _IS_TEXT.match(response.get("Content-Type", "")):
            patch_vary_headers(response, ["Accept-Encoding"])
            whole = request.method == "GET" and response.status_code == HTTPStatus.OK
            if whole and _TAKES_GZIP.search(request.headers.get("Accept-Encoding", "")):
                await _compress(response)
        return response

    return middleware


async def _compress(response: FileResponse) -> None:
    chunks = cast(AsyncIterator[bytes], response.streaming_content)
    body = _gzipped(b"".join([chunk async for chunk in chunks]))

    async def whole() -> AsyncIterator[bytes]:
        yield body

    response.streaming_content = whole()
    response["Content-Encoding"] = "gzip"
    response["Content-Length"] = len(body)
    response["ETag"] = f"W/{response['ETag']}"


@lru_cache(maxsize=256)
def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=6)
