"""The API's addresses. Each imports what it needs when it is first asked.

Every process loads the URLs, and would otherwise pay for schemas that it may never use.
"""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    from apps.api import reference

    context = reference.context(origin=request.build_absolute_uri("/").rstrip("/"))
    return render(request, "api/reference.html", context)


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    from apps.api import v1

    return JsonResponse(v1.schema())


@csrf_exempt  # no cookie is read
@never_cache
def call(request: HttpRequest, route: str) -> HttpResponse:
    from apps.api import v1

    return v1.dispatch(request, route)


@csrf_exempt
@never_cache
def mcp(request: HttpRequest) -> HttpResponse:
    from apps.api.mcp import http

    return http.serve(request)
