"""The API's reference page, made from its OpenAPI description."""

from itertools import chain
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from stats.api.routes import api

Json = dict[str, Any]


class Entry(NamedTuple):
    """A parameter, or a field of an answer."""

    name: str
    kind: str
    refers_to: str  # the name of another shape, if it holds one
    description: str
    required: bool = False


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    schema = api.get_openapi_schema()
    routes = [_route(path, methods["get"]) for path, methods in schema["paths"].items()]
    shapes = {
        name: [_entry(field, about) for field, about in shape.get("properties", {}).items()]
        for name, shape in sorted(schema["components"]["schemas"].items())
    }
    # The description also has a shape for each set of parameters, to which nothing refers.
    used = {entry.refers_to for entry in chain([route["answer"] for route in routes], *shapes.values())}
    context = {
        "info": schema["info"],
        "routes": routes,
        "shapes": {name: entries for name, entries in shapes.items() if name in used},
    }
    return render(request, "stats/api/reference.html", context)


def _route(path: str, operation: Json) -> Json:
    return {
        "path": path,
        "id": operation["operationId"],
        "summary": operation["summary"],
        "description": operation.get("description", ""),
        "parameters": [_parameter(each) for each in operation["parameters"]],
        "answer": _entry("", operation["responses"][200]["content"]["application/json"]["schema"]),
    }


def _parameter(about: Json) -> Entry:
    entry = _entry(about["name"], about["schema"], about["required"])
    return entry._replace(kind=entry.kind.removesuffix(" or null"))  # an address just leaves it out


def _entry(name: str, schema: Json, required: bool = False) -> Entry:
    return Entry(name, _kind(schema), _shape_in(schema), schema.get("description", ""), required)


def _kind(schema: Json) -> str:
    if "anyOf" in schema:
        return " or ".join(map(_kind, schema["anyOf"]))
    if "enum" in schema or "const" in schema:
        return " | ".join(map(str, schema.get("enum") or [schema["const"]]))
    if "items" in schema:
        return f"list of {_kind(schema['items'])}"
    return _shape_in(schema) or str(schema.get("format") or schema.get("type", "any"))


def _shape_in(schema: Json) -> str:
    inner = [*schema.get("anyOf", ()), *([schema["items"]] if "items" in schema else ())]
    return str(schema.get("$ref", "")).rpartition("/")[2] or "".join(map(_shape_in, inner))
