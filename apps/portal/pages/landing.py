"""The front door, and the lists of Golems."""

from django.contrib.auth.decorators import login_required
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.golems.models import Golem
from apps.nfts.models import Token
from apps.portal.pages.access import page_of

_LIVING_FIRST = (F("died_at").desc(nulls_first=True), "-pk")


@require_safe
def landing(request: HttpRequest) -> HttpResponse:
    tokens = Token.objects.minted().select_related("golem").defer("golem__rack")
    context = {
        "golem": Golem.objects.living().with_vitals().order_by("pk").first(),
        "tokens": tokens.order_by("-pk")[:3],
    }
    return render(request, "landing.html", context)


@require_safe
@login_required
def my_golems(request: HttpRequest) -> HttpResponse:
    golems = Golem.objects.filter(owner_id=request.user.pk).with_vitals().order_by(*_LIVING_FIRST)
    return render(request, "golems/mine.html", {"page": page_of(request, golems, 24)})


@require_safe
def world(request: HttpRequest) -> HttpResponse:
    page = page_of(request, Golem.objects.with_vitals().order_by(*_LIVING_FIRST), 24)
    living = Golem.objects.living().count()
    context = {"page": page, "living": living, "dead": page.paginator.count - living}
    return render(request, "golems/world.html", context)
