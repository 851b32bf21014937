"""The front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.golems.models import Golem
from apps.nfts import artworks
from apps.portal.solaris.sea import sea_for
from apps.world import lethe


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    eldest = Golem.objects.living().filter(hidden=False).order_by("pk").values("pk")[:1]
    context = sea_for(request)
    context |= {
        "golem": Golem.objects.with_vitals().filter(pk=eldest).first(),
        "tokens": artworks.public_tokens()[:3],
        "beliefs": lethe.ranked(context["now"])[:3],
    }
    return render(request, "landing/index.html", context)
