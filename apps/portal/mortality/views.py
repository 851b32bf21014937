"""The three clocks, the Corridor that they build, and the switch that stops the decay."""

from typing import NamedTuple, cast

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe

from apps.accounts import preferences
from apps.accounts.models import User
from apps.golems import stored_records
from apps.golems.mind.protocol.confidence import effective_confidence
from apps.golems.mind.protocol.records import Entry, Heeding, Hour
from apps.golems.models import Golem
from apps.portal.layout.access import owner_only
from apps.portal.layout.charts import Line, chart
from apps.portal.layout.golem_pages import golem_page
from apps.world.models import Stain

HEEDINGS_SHOWN = 20
INSCRIPTIONS = 8
STAINS_ADRIFT = 5
HEIRLOOMS_ADRIFT = 4
CLOCK_LINES = {
    "economic": ("Money", "amber"),
    "epistemic": ("Grip on the market", "dream"),
    "stochastic": ("Time and chance", "rose"),
    "vitality": ("Vitality", "bone"),
}
# In lengths of the corridor's mouth. The door is never reached.
NEAREST_DOOR, FURTHEST_DOOR = 2.3, 6.0

_BELIEFS = ("insight", "heuristic", "warning", "causal_link")


class Inscription(NamedTuple):
    entry: Entry
    confidence: float


@require_safe
@owner_only
def index(request: HttpRequest, golem: Golem) -> HttpResponse:
    times, *clocks = stored_records.columns(golem.pk, Hour, "at", *CLOCK_LINES)
    lines = [Line(*key, each) for key, each in zip(CLOCK_LINES.values(), clocks, strict=True)]
    depth = NEAREST_DOOR + (FURTHEST_DOOR - NEAREST_DOOR) * golem.vitals.vitality
    seen = Stain.objects.filter(Q(golem__hidden=False) | Q(golem__owner_id=golem.owner_id))
    labels = seen.order_by("-at").values("golem_id", "golem__name", "cause", "regime")
    stains = list(labels[:STAINS_ADRIFT])
    heirlooms = stored_records.newest(
        golem.pk, Entry, HEIRLOOMS_ADRIFT, origin__kind__in=["ancestor", "bloodstain"]
    )
    return golem_page(
        request,
        golem,
        "mortality/index.html",
        clocks=chart("The three clocks and vitality", times, lines, "{:.0%}".format, bounds=(0, 1)),
        heedings=stored_records.newest(golem.pk, Heeding, HEEDINGS_SHOWN),
        depth=depth,
        far_wall=1 / depth,
        inscriptions=_inscriptions(golem),
        stains=stains,
        heirlooms=heirlooms,
        adrift=len(stains) + len(heirlooms),
    )


@require_POST
@owner_only
def switch_decay(request: HttpRequest, golem: Golem) -> HttpResponse:
    """The choice is the owner's own, and holds for all their Golems."""
    preferences.change(cast(User, request.user), decay=request.POST.get("decay") == "on")
    back = request.POST.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if is_ours else golem)


def _inscriptions(golem: Golem) -> list[Inscription]:
    """What it trusted most when last tested, each as sure as it is now."""
    kept = stored_records.rows(
        golem.pk, Entry, status__in=["tentative", "active"], type__in=_BELIEFS
    )
    entries = stored_records.shaped(
        Entry, kept.order_by("-data__confidence", "-number")[:INSCRIPTIONS]
    )
    age = golem.vitals.age_seconds
    return [Inscription(entry, effective_confidence(entry, age) or 0) for entry in entries]
