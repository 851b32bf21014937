"""Golems seen together: a lineage, the graveyard, and an owner's collection of Spectres."""

from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Case, Count, F, Q, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.events.models import GolemEvent
from apps.golems.mind.protocol.events.life import Booted
from apps.golems.models import Golem, Mark
from apps.golems.spectre.look import RARITIES
from apps.portal import artworks
from apps.portal.pages.access import anyone, golem_page, page_of

GENERATIONS_A_PAGE = 12
GRAVES_A_PAGE = 18
SPECTRES_A_PAGE = 24
TOKENS_SHOWN = 96
KIN_SHOWN = 24
# An heir's log opens with what it inherited, and its birth comes within these.
_OPENING_EVENTS = 32

ORDERS = {"date": "Latest", "lifespan": "Longest lived", "sharpe": "Highest Sharpe"}


class Generation(NamedTuple):
    golem: Golem
    inherited: int
    has_parents_iris: bool


@require_safe
@anyone
def lineage(request: HttpRequest, golem: Golem) -> HttpResponse:
    visible = Golem.objects.seen_by(request.user).with_vitals()
    line = visible.filter(founder_id=golem.founder_id).order_by("generation")
    own_page = 1 + line.filter(generation__lt=golem.generation).count() // GENERATIONS_A_PAGE
    page = Paginator(line, GENERATIONS_A_PAGE).get_page(request.GET.get("page", own_page))
    tokens = artworks.hung().filter(golem__in=line.values("pk"))[:TOKENS_SHOWN]
    # That two lines have one owner is for that owner alone to know.
    kin = visible.filter(owner_id=golem.owner_id).exclude(founder_id=golem.founder_id)
    others = kin.order_by("-pk")[:KIN_SHOWN] if golem.is_owned_by(request.user) else ()
    by_line = sorted(others, key=attrgetter("founder_id", "generation"))
    return golem_page(
        request,
        golem,
        "golems/lineage.html",
        page=page,
        line=list(page),
        generations=_generations(list(page)),
        branches=[list(each) for _, each in groupby(by_line, attrgetter("founder_id"))],
        tokens=list(tokens)[::-1],
    )


@require_safe
def graveyard(request: HttpRequest) -> HttpResponse:
    reader = request.user.pk or 0
    dead = Golem.objects.dead().seen_by(request.user)
    own = dead.filter(owner_id=reader)
    whose = request.GET.get("whose")
    is_own = bool(reader) and (whose == "mine" or (whose != "all" and own.exists()))
    order = order if (order := request.GET.get("order", "")) in ORDERS else "date"
    # A Sharpe ratio ranks a Golem, so an owner's shows only if they chose the leaderboards.
    ranked = Q(owner_id=reader) | Q(owner=None) | Q(shares_leaderboards=True)
    graves = (own if is_own else dead).annotate(sharpe=Case(When(ranked, then="final_sharpe")))
    first = {"date": "died_at", "lifespan": "final_age", "sharpe": "sharpe"}[order]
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
    return render(request, "fate/graveyard.html", context)


@require_safe
@login_required
def sprites(request: HttpRequest) -> HttpResponse:
    golems = Golem.objects.filter(owner_id=request.user.pk)
    rank = Case(*(When(rarity=name, then=place) for place, name in enumerate(RARITIES)))
    context: dict[str, Any] = {
        "page": page_of(
            request, golems.with_vitals().order_by(rank.desc(), "-pk"), SPECTRES_A_PAGE
        ),
        "held": dict(golems.values_list("rarity").annotate(Count("pk"))),
    }
    return render(request, "fate/sprites.html", context)


def _generations(line: list[Golem]) -> list[Generation]:
    ids = [each.pk for each in line]
    births = GolemEvent.objects.filter(
        golem_id__in=ids, sequence__lte=_OPENING_EVENTS, type=Booted.type
    )
    inherited = dict(births.values_list("golem_id", "data__inherited"))
    irises = Mark.objects.filter(golem__in=ids, kind="parents_iris")
    with_iris = set(irises.values_list("golem_id", flat=True))
    return [Generation(each, inherited.get(each.pk, 0), each.pk in with_iris) for each in line]
