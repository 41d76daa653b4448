"""Django's ASGI handler, for the requests that fail before any middleware sees them."""

from collections.abc import Mapping
from typing import IO, Any

from django.core.handlers.asgi import ASGIHandler
from django.http import JsonResponse


class Handler(ASGIHandler):
    def create_request(self, scope: Mapping[str, Any], body_file: IO[bytes]) -> Any:
        try:
            return super().create_request(scope, body_file)
        except (LookupError, ValueError):
            # Such as a Content-Type parameter in an encoding that does not exist.
            body = {"code": "malformed", "message": "The request's headers cannot be read"}
            return None, JsonResponse(body, status=400)
