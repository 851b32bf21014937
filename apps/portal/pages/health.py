"""`/healthz`: 200 when pages, heartbeats and the chain all work, and 503 otherwise."""

from datetime import timedelta
from typing import Any

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from apps.chain import health as chain_health
from apps.common.errors import Refusal
from apps.golems.models import Mind
from apps.market import clock
from apps.market.models import WorldClock
from apps.world.models import House

LONGEST_SILENCE = timedelta(seconds=60)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    parts: dict[str, dict[str, Any]]
    try:
        parts = {
            "world": _world(),
            "heartbeat": _heartbeat(),
            "chain": chain_health.status()._asdict(),
        }
    except Refusal as refusal:
        parts = {"world": {"ok": False, "detail": str(refusal)}}
    except DatabaseError:
        parts = {"database": {"ok": False, "detail": "the database does not answer"}}
    ok = all(part["ok"] for part in parts.values())
    return JsonResponse({"ok": ok, **parts}, status=200 if ok else 503)


def _world() -> dict[str, Any]:
    world = clock.read()
    return {
        "ok": world.waiting_for != WorldClock.Wait.FEED_STALE,
        "time": world.moment,
        "speed": world.speed or "max",
        "waiting_for": world.waiting_for or None,
    }


def _heartbeat() -> dict[str, Any]:
    now = timezone.now()
    swept_at = House.objects.values_list("swept_at", flat=True).first()
    crashing = Mind.objects.filter(postponed_until__gt=now).count()
    is_recent = swept_at is not None and now - swept_at < LONGEST_SILENCE
    return {"ok": is_recent and not crashing, "swept_at": swept_at, "crashing": crashing}
