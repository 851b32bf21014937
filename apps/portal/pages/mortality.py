"""The three clocks, the testament, and the line of heirs."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from apps.golems import archive
from apps.golems.mind import Testament
from apps.golems.mind.records import Heeding, Hour
from apps.golems.models import Golem
from apps.portal import artworks
from apps.portal.charts import Line, chart
from apps.portal.pages.access import anyone, golem_page, owner_only

HEEDINGS_SHOWN = 20
TOKENS_SHOWN = 96


@require_safe
@owner_only
def mortality(request: HttpRequest, golem: Golem) -> HttpResponse:
    tones = {"economic": "amber", "epistemic": "dream", "stochastic": "rose", "vitality": "bone"}
    times, *clocks = archive.columns(golem.pk, Hour, "at", *tones)
    lines = [
        Line(name.title(), tones[name], each) for name, each in zip(tones, clocks, strict=True)
    ]
    return golem_page(
        request,
        golem,
        "golems/mortality.html",
        clocks=chart("The three clocks and vitality", times, lines, "{:.0%}".format, bounds=(0, 1)),
        testament=archive.one(golem.pk, Testament, 1),
        heedings=archive.newest(golem.pk, Heeding, HEEDINGS_SHOWN),
    )


@require_safe
@anyone
def lineage(request: HttpRequest, golem: Golem) -> HttpResponse:
    line = Golem.objects.filter(founder_id=golem.founder_id).with_vitals().order_by("generation")
    newest = artworks.hung().filter(golem__founder_id=golem.founder_id)[:TOKENS_SHOWN]
    return golem_page(request, golem, "golems/lineage.html", line=line, tokens=list(newest)[::-1])
