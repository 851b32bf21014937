"""What monitors read: `/healthz` for anyone, and `/metrics` for those with the token."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from apps.accounts.second_factor import is_operator
from apps.operations import health


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    parts = health.parts()
    ok = all(part.ok for part in parts.values())
    told = {name: {"ok": p.ok, "detail": p.detail, **p.facts} for name, p in parts.items()}
    return JsonResponse({"ok": ok, **told}, status=200 if ok else 503)


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    offered, token = request.headers.get("Authorization", ""), settings.METRICS_TOKEN
    has_token = token and constant_time_compare(offered, f"Bearer {token}")
    if not (has_token or is_operator(request)):
        refusal = "Metrics are for the operator. Send `Authorization: Bearer BARDO_METRICS_TOKEN`."
        return HttpResponse(refusal, "text/plain", status=403)
    # Most portals are never scraped.
    from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

    from apps.operations.metrics import Portal

    return HttpResponse(generate_latest(Portal()), CONTENT_TYPE_PLAIN_0_0_4)
