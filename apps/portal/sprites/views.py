"""An owner's Spectres, rarest first."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Case, Count, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.golems.models import Golem
from apps.golems.spectre.look import RARITIES
from apps.portal.layout.pagination import page_of

SPECTRES_A_PAGE = 24


@require_safe
@login_required
def index(request: HttpRequest) -> HttpResponse:
    golems = Golem.objects.filter(owner_id=request.user.pk)
    rank = Case(*(When(rarity=name, then=place) for place, name in enumerate(RARITIES)))
    context: dict[str, Any] = {
        "page": page_of(
            request, golems.with_vitals().order_by(rank.desc(), "-pk"), SPECTRES_A_PAGE
        ),
        "held": dict(golems.values_list("rarity").annotate(Count("pk"))),
    }
    return render(request, "sprites/index.html", context)
