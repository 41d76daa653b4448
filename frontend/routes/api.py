"""The API object: its routers and its error handlers."""

from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation

from frontend import features
from frontend.api.conventions import ObjectParser
from frontend.api.reference import Reference
from frontend.http.errors import refusal_response, too_large
from games.refusal import Malformed, Refusal, excerpt

_MAX_FIELDS_NAMED = 10


class Api(NinjaAPI):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._schemas: dict[str | None, OpenAPISchema] = {}

    def get_openapi_schema(
        self, *, path_prefix: str | None = None, path_params: dict[str, Any] | None = None
    ) -> OpenAPISchema:
        """It takes a quarter of a second to make, and never changes while the site runs."""
        if path_prefix not in self._schemas:
            made = super().get_openapi_schema(path_prefix=path_prefix, path_params=path_params)
            self._schemas[path_prefix] = made
        return self._schemas[path_prefix]

    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Client generators name their methods after these ids, so keep a view's name stable."""
        return operation.view_func.__name__


api = Api(
    title="FreeCell Arena",
    version="1",
    urls_namespace="api",
    description=(
        "Reading needs no token, but what is sealed depends on who asks. "
        "Moves are not made here: they go over the socket at `/ws/v1/games/{id}`. "
        "A time is ISO 8601 text with its offset. A body with an unknown field is refused. "
        "Routes and fields may be added, so ignore those that you do not know."
    ),
    docs=Reference(),
    parser=ObjectParser(),
)
for module in features.modules_named("api"):
    api.add_router("", module.router)


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return refusal_response(request, refusal)


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    if unknown := [each["loc"][-1] for each in error.errors if each["type"] == "extra_forbidden"]:
        names = ", ".join(map(excerpt, unknown[:_MAX_FIELDS_NAMED]))
        more = " and more" if unknown[_MAX_FIELDS_NAMED:] else ""
        return refusal_response(request, Malformed(f"Unknown fields: {names}{more}"))
    first = error.errors[0]
    cause = first["msg"].removeprefix("Value error, ")
    return refusal_response(request, Malformed(f'"{first["loc"][-1]}": {cause}'))


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    """Ninja wraps whatever the parser raises; the cause says more than the wrapper."""
    return refusal_response(request, Malformed(str(error.__cause__ or error)))


@api.exception_handler(RequestDataTooBig)
def _too_large(request: HttpRequest, error: RequestDataTooBig) -> HttpResponse:
    return refusal_response(request, too_large())
