"""The public weekly rankings."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.golems.models import Golem
from apps.market import clock
from apps.portal.layout.pagination import page_of
from apps.world import leaderboards
from apps.world.models import Commons

PLACINGS_LISTED = 25


@require_safe
def index(request: HttpRequest, name: str = "performance") -> HttpResponse:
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
        "boards": leaderboards.BOARDS,
        "name": name,
        "board": board,
        "division": division,
        "friday": friday,
        "next_friday": leaderboards.last_friday(clock.now()) + leaderboards.WEEK,
        "page": page,
        "placings": [
            (placing, place, board.layout.format(placing.score).replace("-", "−"))
            for place in page
            if (placing := placings.get(place.placing_id))
        ],
        "own": [(golem, ranks.get(golem.pk)) for golem in own.order_by("pk")],
    }
    return render(request, "leaderboards/index.html", context)
