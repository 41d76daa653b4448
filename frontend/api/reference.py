"""The OpenAPI description as a page of the site.

Swagger UI needs inline styles, which the content security policy forbids, and it fails the
accessibility checks of axe-core.
"""

import json
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase

from frontend.http.error_codes import API_CODES

Schema = dict[str, Any]


class Field(NamedTuple):
    name: str
    type: str
    about: str = ""


class Reference(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        schema = api.get_openapi_schema(path_prefix=reverse("api:api-root"))
        routes = [
            _route(method, path, operation)
            for path, operations in schema["paths"].items()
            for method, operation in operations.items()
        ]
        shapes = [_schema(*named) for named in sorted(schema["components"]["schemas"].items())]
        errors = [
            Field(code, str(status), meaning)
            for status, codes in API_CODES.items()
            for code, meaning in codes.items()
        ]
        context = {"about": api.description, "routes": routes, "errors": errors, "shapes": shapes}
        return render(request, "api.html", context)


def _route(method: str, path: str, operation: Schema) -> dict[str, Any]:
    fields = [
        _field(each["name"], each["required"], each["schema"])
        for each in operation["parameters"]
        if each["in"] == "query"
    ]
    if body := operation.get("requestBody"):
        fields.append(Field(_name("body", body["required"]), _content(body)))
    statuses: dict[str, list[str]] = {}
    for status, response in operation["responses"].items():
        statuses.setdefault(_content(response), []).append(str(status))
    return {
        "group": operation["tags"][0],
        "method": method.upper(),
        "path": path,
        "about": operation.get("description", ""),
        "needs_token": {} not in operation.get("security", [{}]),
        "fields": fields + [Field(" ".join(codes), answer) for answer, codes in statuses.items()],
    }


def _schema(name: str, schema: Schema) -> dict[str, Any]:
    fields = [
        _field(field, field in schema.get("required", ()), inner)
        for field, inner in schema.get("properties", {}).items()
    ]
    fields = fields or [Field("one of", _type(schema))]
    return {"name": name, "about": schema.get("description", ""), "fields": fields}


def _field(name: str, required: bool, schema: Schema) -> Field:
    has_default = schema.get("default") not in (None, "")
    default = f", by default {json.dumps(schema['default'])}" if has_default else ""
    # The list in the description of an error's code has its own section of the page.
    about = schema.get("description", "").partition("\n")[0]
    return Field(_name(name, required), _type(schema) + default, about)


def _name(name: str, required: bool) -> str:
    return name if required else f"{name}?"


def _content(message: Schema) -> str:
    return " or ".join(_type(each["schema"]) for each in message["content"].values())


def _type(schema: Schema) -> str:
    match schema:
        case {"$ref": str(reference)}:
            return reference.rpartition("/")[2]
        case {"allOf": options} | {"anyOf": options}:
            return " or ".join(map(_type, options))
        case {"enum": values}:
            return " or ".join(map(json.dumps, values))
        case {"items": items}:
            return f"[{_type(items)}]"
        case {"minimum": minimum, "maximum": maximum}:
            return f"{minimum:,} to {maximum:,}"
    return str(schema.get("format", schema.get("type", "any")))
