"""The reference page's contents, read from the OpenAPI document so that the two cannot differ."""

import json
import re
import shlex
from typing import Any, NamedTuple

from apps.accounts import api_keys
from apps.api import problems, v1
from apps.common.submissions.records import KEPT_FOR

Schema = dict[str, Any]


class Kind(NamedTuple):
    """One of the types that a value may have."""

    words: str
    shape: str = ""  # the name of a shape that follows the words


class Member(NamedTuple):
    name: str
    kinds: list[Kind]
    note: str  # that it is required, or its default
    description: str


class Route(NamedTuple):
    id: str
    method: str
    path: str
    summary: str
    description: str
    scope: str
    arguments: list[Member]
    answers: list[tuple[int, list[Kind]]]
    curl: str


def context(origin: str) -> dict[str, Any]:
    document = v1.schema()
    shapes, routes = document["components"]["schemas"], dict[str, list[Route]]()
    bodies = set()
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            body = _shape_in(operation.get("requestBody"))
            bodies.add(body)
            route = _route(origin, method.upper(), path, operation, shapes.get(body, {}))
            routes.setdefault(operation["tags"][0], []).append(route)
    return {
        "origin": origin,
        "groups": [
            (tag["name"], tag["description"], routes[tag["name"]]) for tag in document["tags"]
        ],
        "shapes": [
            (name, shape.get("description", ""), _members(shape))
            for name, shape in sorted(shapes.items())
            if name not in bodies
        ],
        "codes": [(code, *facts) for code, facts in problems.CODES.items()],
        "requests": api_keys.REQUESTS,
        "kept_days": KEPT_FOR.days,
    }


def _route(origin: str, method: str, path: str, operation: Schema, body: Schema) -> Route:
    queries = [
        _member(each["name"], each["schema"], is_required=each["required"])
        for each in operation["parameters"]
        if each["in"] == "query"
    ]
    required = body.get("required", ())
    fields = [
        _member(name, each, is_required=name in required)
        for name, each in body.get("properties", {}).items()
    ]
    answers = [
        (status, _kinds(answer["content"]["application/json"]["schema"]))
        for status, answer in operation["responses"].items()
        if status < 400
    ]
    return Route(
        id=operation["operationId"],
        method=method,
        path=path.removeprefix("/api/v1"),
        summary=operation["summary"],
        description=operation["description"],
        scope=operation["x-scope"],
        arguments=queries + fields,
        answers=answers,
        curl=_curl(method, origin + path, operation["x-scope"], body),
    )


def _curl(method: str, url: str, scope: str, body: Schema) -> str:
    url = re.sub(r"\{\w+_id\}", "1", url).replace("{rule_key}", "RULE_KEY")
    verb = "" if method == "GET" else f"-X {method} "
    lines = [f"curl {verb}{shlex.quote(url)}", '-H "Authorization: Bearer $KEY"']
    if scope == "care":
        lines.append('-H "Idempotency-Key: $(openssl rand -hex 16)"')
    if body:
        lines.append(f"--json {shlex.quote(json.dumps(body['examples'][0]))}")
    return " \\\n  ".join(lines)


def _shape_in(request_body: Schema | None) -> str:
    if request_body is None:
        return ""
    return _kinds(request_body["content"]["application/json"]["schema"])[0].shape


def _members(shape: Schema) -> list[Member]:
    return [
        _member(name, each, is_required=False)._replace(note="")
        for name, each in shape["properties"].items()
    ]


def _member(name: str, schema: Schema, *, is_required: bool) -> Member:
    default = schema.get("default")
    note = "" if default in (None, "", {}) else f"{json.dumps(default)} by default"
    return Member(
        name, _kinds(schema), "required" if is_required else note, schema.get("description", "")
    )


def _kinds(schema: Schema) -> list[Kind]:
    if choices := schema.get("anyOf") or schema.get("allOf"):
        return [kind for each in choices for kind in _kinds(each)]
    if "$ref" in schema:
        return [Kind("", schema["$ref"].rpartition("/")[2])]
    if "enum" in schema:
        return [Kind(json.dumps(each)) for each in schema["enum"]]
    if schema["type"] == "array":
        return [Kind(f"list of {each.words}", each.shape) for each in _kinds(schema["items"])]
    return [Kind(schema.get("format") or schema["type"])]
