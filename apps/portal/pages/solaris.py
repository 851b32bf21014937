"""The sea of living Golems, and the clades that they lie in. All of it is public."""

from typing import Any, cast, get_args

from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from apps.golems.mind.protocol.terms import PHASES
from apps.golems.models import Golem
from apps.market.models import WorldClock
from apps.portal.pages.access import page_of
from apps.portal.vistas import lights, ring, seascape
from apps.world import solaris
from apps.world.models import Clade, Loan

LISTED = 24
CLADES_LISTED = 8
LESSONS_SHOWN = 20
DEAD_SHOWN = 12
FORECASTS: dict[solaris.Weather, tuple[str, str]] = {
    "storm": ("Storm", "The living are roused, and unhappy."),
    "aurora": ("Aurora", "The living are roused, and glad."),
    "calm": ("Calm sea", "The living are quiet, and content."),
    "fog": ("Fog", "The living are quiet, and low."),
    "scattered": ("Scattered", "Their moods lean no one way."),
}


def sea_for(request: HttpRequest) -> dict[str, Any]:
    """The context of `world/parts/sea.html`."""
    now = WorldClock.objects.values_list("now", flat=True).first() or 0  # it may not have begun
    sea = solaris.sea(now)
    mine = Golem.objects.living().filter(owner_id=request.user.pk or 0).values_list("pk", flat=True)
    harbours = lights.harbours(sea, now, set(mine))
    return {
        "now": now,
        "sea": sea,
        "harbours": [each for each in harbours if each.name or each.sunken],
        "lamps": lights.lamps_svg(harbours),
        "tones": lights.TONES,
        "forecast": FORECASTS[sea.weather],
    }


@require_safe
def world(request: HttpRequest) -> HttpResponse:
    living, phase = solaris.living().order_by("clade", "pk"), request.GET.get("phase", "")
    if phase in PHASES:
        living = living.filter(phase=phase)
    page = page_of(request, living.values_list("pk", flat=True), LISTED)
    golems = Golem.objects.filter(pk__in=list(page)).with_vitals().select_related("member__clade")
    context = {
        "page": page,
        "golems": golems.order_by("member__clade", "pk"),
        "phase": phase if phase in PHASES else "",
    }
    return render(request, "world/solaris.html", context | sea_for(request))


@require_safe
@cache_control(public=True, max_age=86_400)
@gzip_page
def water(request: HttpRequest, weather: str) -> HttpResponse:
    if weather not in get_args(solaris.Weather):
        raise Http404
    context = {"layers": seascape.seascape(cast(solaris.Weather, weather))}
    return render(request, "world/parts/seascape.svg", context, content_type="image/svg+xml")


@require_safe
def clades(request: HttpRequest) -> HttpResponse:
    peopled = solaris.living().order_by("clade").values_list("clade", flat=True).distinct()
    page = page_of(request, list(peopled), CLADES_LISTED)
    shown = Clade.objects.filter(pk__in=list(page)).order_by("pk")
    members: dict[int, list[Golem]] = {clade.pk: [] for clade in shown}
    golems = Golem.objects.living().filter(member__clade__in=list(members), hidden=False)
    for golem in golems.with_vitals().select_related("member").order_by("pk"):
        members[golem.member.clade_id].append(golem)
    context = {
        "page": page,
        "clades": [(clade, members[clade.pk]) for clade in shown],
        "mine": Clade.objects.filter(owner_id=request.user.pk or 0).first(),
    }
    return render(request, "world/clades.html", context)


@require_safe
def clade(request: HttpRequest, clade_id: int) -> HttpResponse:
    found = get_object_or_404(Clade, pk=clade_id)
    is_owner = request.user.is_authenticated and found.owner_id == request.user.pk
    seen = Golem.objects.seen_by(request.user).filter(member__clade=found)
    if not (is_owner or seen.exists()):
        raise Http404
    living = list(seen.living().with_vitals().order_by("pk"))
    lessons = Loan.objects.filter(channel="clade", reader__in=seen.living(), author__in=seen)
    lessons = lessons.exclude(result=Loan.Result.SENT)
    pairs = lessons.values_list("author", "reader").annotate(Count("pk"))
    taught = {(author, reader): count for author, reader, count in pairs}
    context = {
        "section": "clades",
        "clade": found,
        "is_owner": is_owner,
        "ring": ring.ring(living, taught),
        "members": [
            (
                golem,
                sum(count for (author, _), count in taught.items() if author == golem.pk),
                sum(count for (_, reader), count in taught.items() if reader == golem.pk),
            )
            for golem in living
        ],
        "totals": lessons.aggregate(
            taken=Count("pk"),
            validated=Count("pk", Q(result=Loan.Result.VALIDATED)),
            contradicted=Count("pk", Q(result=Loan.Result.CONTRADICTED)),
        ),
        # What a lesson says is Grimoire text, and the template shows it to the owner alone.
        "lessons": lessons.order_by("-pk").values(
            "at", "type", "title", "result", "source_id", "author", "author__name", "reader__name"
        )[:LESSONS_SHOWN],
        "dead": seen.dead().with_vitals().order_by("-died_at")[:DEAD_SHOWN],
    }
    return render(request, "world/clade.html", context)
