"""The front door, and an owner's list of Golems."""

from django.contrib.auth.decorators import login_required
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.golems.models import Golem
from apps.portal import artworks
from apps.portal.pages.access import page_of
from apps.portal.pages.solaris import sea_for
from apps.world import lethe
from apps.world.models import Clade

_LIVING_FIRST = (F("died_at").desc(nulls_first=True), "-pk")


@require_safe
def landing(request: HttpRequest) -> HttpResponse:
    eldest = Golem.objects.living().filter(hidden=False).order_by("pk").values("pk")[:1]
    context = sea_for(request)
    context |= {
        "golem": Golem.objects.with_vitals().filter(pk=eldest).first(),
        "tokens": artworks.exhibited()[:3],
        "beliefs": lethe.river(context["now"])[:3],
    }
    return render(request, "landing.html", context)


@require_safe
@login_required
def my_golems(request: HttpRequest) -> HttpResponse:
    golems = Golem.objects.filter(owner_id=request.user.pk).with_vitals().order_by(*_LIVING_FIRST)
    clade = Clade.objects.filter(owner_id=request.user.pk).first()
    context = {"page": page_of(request, golems, 24), "clade": clade}
    return render(request, "golems/mine.html", context)
