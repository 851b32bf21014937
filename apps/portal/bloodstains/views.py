"""The public map of the markets that Golems died in."""

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.golems.mind.protocol.legacy import Bloodstain
from apps.portal.bloodstains import stain_map
from apps.portal.layout.pagination import page_of
from apps.world import bloodstains as stains

MOST_MAPPED = 300
STAINS_LISTED = 20


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    named, market = stains.public().annotate(name=F("golem__name")), stains.market_now()
    page = page_of(request, stains.public().values_list("pk", flat=True), STAINS_LISTED)
    listed = named.filter(pk__in=list(page)).annotate(owner_id=F("golem__owner"))
    context = {
        "page": page,
        "market": market,
        "map": stain_map.stain_map(list(named.defer("hearsay")[:MOST_MAPPED]), market),
        "spatter": stain_map.spatter(),
        "stains": [
            (stain, heard.mistake, market and market.situation.similarity(heard.situation))
            for stain in listed
            for heard in [Bloodstain.model_validate(stain.hearsay)]
        ],
    }
    return render(request, "bloodstains/index.html", context)
