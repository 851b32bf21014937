"""A Golem's ancestors and heirs."""

from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from apps.events.models import GolemEvent
from apps.golems.mind.protocol.events.life import Booted
from apps.golems.models import Golem, Mark
from apps.nfts import artworks
from apps.portal.layout.access import anyone
from apps.portal.layout.golem_pages import golem_page
from apps.portal.lineage.comparison import compare

GENERATIONS_A_PAGE = 12
TOKENS_SHOWN = 96
KIN_SHOWN = 24
# An heir's log opens with what it inherited, and its birth comes within these.
_OPENING_EVENTS = 32


class Generation(NamedTuple):
    golem: Golem
    inherited: int
    has_parents_iris: bool


@require_safe
@anyone
def index(request: HttpRequest, golem: Golem) -> HttpResponse:
    visible = Golem.objects.seen_by(request.user).with_vitals()
    line = visible.filter(founder_id=golem.founder_id).order_by("generation")
    own_page = 1 + line.filter(generation__lt=golem.generation).count() // GENERATIONS_A_PAGE
    page = Paginator(line, GENERATIONS_A_PAGE).get_page(request.GET.get("page", own_page))
    tokens = artworks.minted_tokens().filter(golem__in=line.values("pk"))[:TOKENS_SHOWN]
    # That two lines have one owner is for that owner alone to know.
    kin = visible.filter(owner_id=golem.owner_id).exclude(founder_id=golem.founder_id)
    others = kin.order_by("-pk")[:KIN_SHOWN] if golem.is_owned_by(request.user) else ()
    is_open = golem.is_resident or golem.is_owned_by(request.user)
    by_line = sorted(others, key=attrgetter("founder_id", "generation"))
    return golem_page(
        request,
        golem,
        "lineage/index.html",
        page=page,
        comparison=compare(list(page)) if is_open else None,
        generations=_generations(list(page)),
        branches=[list(each) for _, each in groupby(by_line, attrgetter("founder_id"))],
        tokens=list(tokens)[::-1],
    )


def _generations(line: list[Golem]) -> list[Generation]:
    ids = [each.pk for each in line]
    births = GolemEvent.objects.filter(
        golem_id__in=ids, sequence__lte=_OPENING_EVENTS, type=Booted.type
    )
    inherited = dict(births.values_list("golem_id", "data__inherited"))
    irises = Mark.objects.filter(golem__in=ids, kind="parents_iris")
    with_iris = set(irises.values_list("golem_id", flat=True))
    return [Generation(each, inherited.get(each.pk, 0), each.pk in with_iris) for each in line]
