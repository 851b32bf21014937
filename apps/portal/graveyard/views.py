"""The dead Golems."""

from django.db.models import Case, F, Q, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.golems.mind.protocol.terms import YEAR
from apps.golems.models import Golem
from apps.portal.layout.pagination import page_of

GRAVES_A_PAGE = 18

ORDERS = {"date": "Latest", "lifespan": "Longest lived", "sharpe": "Highest Sharpe"}


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    reader = request.user.pk or 0
    dead = Golem.objects.dead().seen_by(request.user)
    own = dead.filter(owner_id=reader)
    whose = request.GET.get("whose")
    is_own = bool(reader) and (whose == "mine" or (whose != "all" and own.exists()))
    order = order if (order := request.GET.get("order", "")) in ORDERS else "date"
    # A Sharpe ratio ranks a Golem, so an owner's shows only if they chose the leaderboards.
    ranked = Q(owner_id=reader) | Q(owner=None) | Q(shares_leaderboards=True)
    graves = (own if is_own else dead).annotate(sharpe=Case(When(ranked, then="final_sharpe")))
    # As `Sharpe.discounted`.
    graves = graves.alias(score=F("sharpe") * F("final_age") / (F("final_age") + YEAR))
    first = {"date": "died_at", "lifespan": "final_age", "sharpe": "score"}[order]
    graves = graves.order_by(F(first).desc(nulls_last=True), "-pk")
    # Ids alone are sorted from an index, without reading ten thousand racks.
    page = page_of(request, graves.values_list("pk", flat=True), GRAVES_A_PAGE)
    context = {
        "page": page,
        "graves": graves.filter(pk__in=list(page)).with_vitals(),
        "is_own": is_own,
        "order": order,
        "orders": ORDERS,
    }
    return render(request, "graveyard/index.html", context)
