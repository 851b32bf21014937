"""Version 1 of the API: its resources, put together."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve, reverse
from ninja import NinjaAPI
from ninja.parser import Parser
from pydantic_core import from_json

from apps.api import problems
from apps.api.resources import (
    backtests,
    care,
    decisions,
    events,
    golems,
    hatching,
    records,
    rules,
    settings,
    talk,
    tokens,
    world,
)
from apps.api.routing import BearerKey

_MODULES = (
    *(world, golems, hatching, records, events),
    *(care, decisions, settings, talk, rules, backtests, tokens),
)
RESOURCES = list(dict.fromkeys(module.resource for module in _MODULES))


class StrictParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        """Unlike `json`, it refuses NaN, lone surrogates and deep nesting."""
        return from_json(request.body, allow_inf_nan=False)


api = NinjaAPI(
    title="Bardo Portal",
    version="1",
    description="Read and care for your Golems. The reference is at /api/v1/docs.",
    auth=BearerKey(),
    parser=StrictParser(),
    openapi_url=None,
    openapi_extra={"tags": [{"name": each.name, "description": each.about} for each in RESOURCES]},
)
for kind in problems.HANDLED:
    api.add_exception_handler(kind, problems.response_to)
for each in RESOURCES:
    api.add_router("", each.router)

# This module is a URLconf of its own, which `dispatch` resolves against.
urlpatterns = api.urls[0]


def dispatch(request: HttpRequest, route: str) -> HttpResponse:
    """Also gives the API's own error for an address or a method that it lacks."""
    try:
        found = resolve(f"/{route}", urlconf=__name__)
    except Resolver404:
        hint = "Leave out the last slash." if route.endswith("/") else "See /api/v1/docs."
        return problems.response("not_found", f"The API has no such address. {hint}")
    response: HttpResponse = found.func(request, **found.kwargs)
    if allowed := response.get("Allow"):
        return problems.response("wrong_method", f"This address takes {allowed}.", Allow=allowed)
    return response


@cache
def schema() -> dict[str, Any]:
    document = api.get_openapi_schema(path_prefix=reverse("api:index"))
    document["components"]["schemas"] |= problems.schemas()
    for methods in document["paths"].values():
        for operation in methods.values():
            # Client generators refuse a body with a default. Its fields have their own.
            for content in operation.get("requestBody", {}).get("content", {}).values():
                content["schema"].pop("default", None)
    return dict(document)
