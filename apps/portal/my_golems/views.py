"""An owner's list of Golems."""

from django.contrib.auth.decorators import login_required
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.golems.models import Golem
from apps.portal.layout.context_processors import Layout
from apps.portal.layout.pagination import page_of
from apps.purses.models import Purse
from apps.world.models import Clade

_LIVING_FIRST = (F("died_at").desc(nulls_first=True), "-pk")


@require_safe
@login_required
def index(request: HttpRequest) -> HttpResponse:
    golems = Golem.objects.filter(owner_id=request.user.pk).with_vitals().order_by(*_LIVING_FIRST)
    clade = Clade.objects.filter(owner_id=request.user.pk).first()
    page, layout = page_of(request, golems, 24), Layout(request)
    context = {
        "page": page,
        "clade": clade,
        "asking": {golem.pk for golem in page if layout.questions(golem)},
        "unfunded": Purse.objects.filter(owner_id=request.user.pk, golem=None, closed_at=None),
    }
    return render(request, "my_golems/index.html", context)
