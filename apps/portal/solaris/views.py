"""Solaris: every living Golem, as a light on one sea."""

from typing import cast, get_args

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from apps.golems.mind.protocol.terms import PHASES
from apps.golems.models import Golem
from apps.portal.layout.pagination import page_of
from apps.portal.solaris import seascape
from apps.portal.solaris.sea import sea_for
from apps.world import solaris

LISTED = 24


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    living, phase = solaris.living().order_by("clade", "pk"), request.GET.get("phase", "")
    if phase in PHASES:
        living = living.filter(phase=phase)
    page = page_of(request, living.values_list("pk", flat=True), LISTED)
    golems = Golem.objects.filter(pk__in=list(page)).with_vitals().select_related("member__clade")
    context = {
        "page": page,
        "golems": golems.order_by("member__clade", "pk"),
        "phase": phase if phase in PHASES else "",
    }
    return render(request, "solaris/index.html", context | sea_for(request))


@require_safe
@cache_control(public=True, max_age=86_400)
@gzip_page
def water(request: HttpRequest, weather: str) -> HttpResponse:
    if weather not in get_args(solaris.Weather):
        raise Http404
    context = {"layers": seascape.seascape(cast(solaris.Weather, weather))}
    return render(request, "solaris/seascape.svg", context, content_type="image/svg+xml")
