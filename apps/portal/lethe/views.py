"""Lethe: the beliefs that Golems have published with no name."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from apps.market import clock
from apps.portal.layout.pagination import page_of
from apps.portal.lethe import river
from apps.world import lethe
from apps.world.models import Loan


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    entries, newest = lethe.ranked(clock.now()), request.GET.get("order") == "newest"
    page = page_of(
        request, entries.order_by("-surfaces_at", "pk") if newest else entries, 2 * river.BENDS
    )
    context = {
        "page": page,
        "newest": newest,
        "votes_to_trust": lethe.votes_to_trust(),
        "reaches": [
            (entry, river.brightness(entry), place % river.BENDS)
            for place, entry in enumerate(page)
        ],
    }
    return render(request, "lethe/index.html", context)


@require_safe
@cache_control(public=True, max_age=86_400)
@gzip_page
def river_image(request: HttpRequest) -> HttpResponse:
    context = {"reaches": river.reaches()}
    return render(request, "lethe/river.svg", context, content_type="image/svg+xml")


@require_safe
def entry(request: HttpRequest, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(lethe.ranked(clock.now()), pk=entry_id)
    mine = Loan.objects.filter(
        channel="lethe", source_id=entry.pk, reader__owner_id=request.user.pk or 0
    )
    context = {
        "entry": entry,
        "brightness": river.brightness(entry),
        "starts_at": lethe.READERS_SHARE * entry.confidence,
        "readings": mine.order_by("-pk").values("reader", "reader__name", "at", "result")[:20],
    }
    return render(request, "lethe/entry.html", context)
