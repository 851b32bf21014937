"""Counting owners' visits from the pages that they open. No script reports anything."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from apps.common.page_refresh import is_refresh
from apps.engagement.metrics import anonymous_ids, occasions
from apps.engagement.models import Visit
from apps.golems.models import Golem

logger = logging.getLogger(__name__)

IDLE = timedelta(minutes=30)
# A visit is written down no more often than this, unless something about it changes.
GRAIN = timedelta(seconds=8)
_SHOW_DREAMS = {"hearth", "dreams"}  # the namespaces of their routes

Respond = Callable[[HttpRequest], HttpResponse]


def middleware(respond: Respond) -> Respond:
    def counting(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        is_page = response.status_code == 200 and "html" in response.get("Content-Type", "")
        # Only if the page itself asked who is there: asking here would make it vary by cookie.
        is_personal = is_page and request.method == "GET" and request.session.accessed
        if is_personal and request.user.is_authenticated:
            try:
                _note(request)
            except OperationalError as error:
                logger.warning("A visit went uncounted: %s", error)  # and the page is still served
        return response

    return counting


def _note(request: HttpRequest) -> None:
    route = request.resolver_match
    if route is None or route.namespace == "admin":
        return
    now, key = timezone.now(), anonymous_ids.owner_key(request.user.pk)
    # A page in view fetches itself again. That lengthens a visit, but neither starts nor renews it.
    acts = not is_refresh(request)
    visit = Visit.objects.filter(owner_key=key).order_by("began_at").last()
    if visit is None or now - visit.acted_at > IDLE:
        if not (acts and Golem.objects.filter(owner_id=request.user.pk).exists()):
            return
        visit = Visit(owner_key=key, began_at=now, acted_at=now, seen_at=now)

    watching = (
        anonymous_ids.golem_key(route.kwargs["golem_id"]) if "golem_id" in route.kwargs else ""
    )
    saw_world = visit.saw_world or request.path.startswith("/world/")
    if route.namespace in _SHOW_DREAMS:
        occasions.dreams_seen(key, watching)
    is_news = visit.pk is None or (watching, saw_world) != (visit.watching, visit.saw_world)
    if is_news or now - visit.seen_at >= GRAIN:
        visit.watching, visit.saw_world, visit.seen_at = watching, saw_world, now
        visit.acted_at = now if acts else visit.acted_at
        visit.save()
