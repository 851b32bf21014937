"""Lethe, the bloodstain map and the leaderboards. All of it is public."""

from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from apps.golems.mind import Bloodstain
from apps.golems.models import Golem
from apps.market import clock
from apps.portal.pages.access import page_of
from apps.portal.vistas import river, stain_map
from apps.world import bloodstains as stains
from apps.world import leaderboards, lethe
from apps.world.models import Commons, Loan

MOST_MAPPED = 300
STAINS_LISTED = 20
PLACINGS_LISTED = 25


@require_safe
def lethe_river(request: HttpRequest) -> HttpResponse:
    entries, newest = lethe.river(clock.now()), request.GET.get("order") == "newest"
    page = page_of(
        request, entries.order_by("-surfaces_at", "pk") if newest else entries, 2 * river.BENDS
    )
    context = {
        "page": page,
        "newest": newest,
        "votes_to_trust": lethe.votes_to_trust(),
        "reaches": [
            (entry, river.brightness(entry), place % river.BENDS)
            for place, entry in enumerate(page)
        ],
    }
    return render(request, "world/lethe.html", context)


@require_safe
@cache_control(public=True, max_age=86_400)
@gzip_page
def riverbed(request: HttpRequest) -> HttpResponse:
    context = {"reaches": river.reaches()}
    return render(request, "world/parts/river.svg", context, content_type="image/svg+xml")


@require_safe
def lethe_entry(request: HttpRequest, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(lethe.river(clock.now()), pk=entry_id)
    mine = Loan.objects.filter(
        channel="lethe", source_id=entry.pk, reader__owner_id=request.user.pk or 0
    )
    context = {
        "section": "lethe",
        "entry": entry,
        "brightness": river.brightness(entry),
        "starts_at": lethe.READERS_SHARE * entry.confidence,
        "readings": mine.order_by("-pk").values("reader", "reader__name", "at", "result")[:20],
    }
    return render(request, "world/lethe_entry.html", context)


@require_safe
def bloodstains(request: HttpRequest) -> HttpResponse:
    named, market = stains.public().annotate(name=F("golem__name")), stains.market_now()
    page = page_of(request, stains.public().values_list("pk", flat=True), STAINS_LISTED)
    listed = named.filter(pk__in=list(page)).annotate(owner_id=F("golem__owner"))
    context = {
        "page": page,
        "market": market,
        "map": stain_map.stain_map(list(named.defer("hearsay")[:MOST_MAPPED]), market),
        "spatter": stain_map.spatter(),
        "stains": [
            (
                stain,
                market
                and market.situation.similarity(Bloodstain.model_validate(stain.hearsay).situation),
            )
            for stain in listed
        ],
    }
    return render(request, "world/bloodstains.html", context)


@require_safe
def leaderboard(request: HttpRequest, name: str = "performance") -> HttpResponse:
    if name not in leaderboards.BOARDS:
        raise Http404
    board = leaderboards.BOARDS[name]
    friday = Commons.objects.values_list("ranked_at", flat=True).first() or 0
    standings = leaderboards.standings(friday, name)
    division = request.GET.get("division", "")
    if division not in board.divisions:
        peopled = (key for key in board.divisions if standings.filter(division=key).exists())
        division = next(peopled, next(iter(board.divisions)))
    standings = standings.filter(division=division)
    table = leaderboards.table(standings)
    page = page_of(request, table, PLACINGS_LISTED)
    shown = standings.select_related("clade", "golem__mind")
    shown = shown.defer("golem__rack", "golem__mind__state")
    own = Golem.objects.living().filter(owner_id=request.user.pk or 0).defer("rack")
    ranks = {place.golem_id: place.rank for place in table}
    placings = shown.in_bulk([place.placing_id for place in page])
    context = {
        "section": "leaderboards",
        "boards": leaderboards.BOARDS,
        "name": name,
        "board": board,
        "division": division,
        "friday": friday,
        "next_friday": leaderboards.last_friday(clock.now()) + leaderboards.WEEK,
        "page": page,
        "placings": [
            (placing, place, board.layout.format(placing.value).replace("-", "−"))
            for place in page
            if (placing := placings.get(place.placing_id))
        ],
        "own": [(golem, ranks.get(golem.pk)) for golem in own.order_by("pk")],
    }
    return render(request, "world/leaderboard.html", context)
