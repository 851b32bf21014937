"""The world's speed, skipping ahead, and figures on how owners use the portal."""

from typing import Any, cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.models import User
from apps.common import operator_log
from apps.common.errors import Refusal
from apps.engagement.metrics import measuring
from apps.golems import quarantine
from apps.golems.models import Golem
from apps.market import clock
from apps.portal.layout.access import operator_only
from apps.portal.log.event_feed import feed_items
from apps.portal.operator.forms import SkipForm, SpeedForm
from apps.world import pace, prologue, residents, skipping
from apps.world.models import House, Skip

SPEEDS = {
    "auto": "Automatic",
    "1": "Real time",
    "60": "60×",
    "600": "600×",
    "3600": "3,600×",
    "max": "Full speed",
}


@require_safe
@operator_only
def index(request: HttpRequest) -> HttpResponse:
    return _page(request, SpeedForm())


@require_POST
@operator_only
def set_speed(request: HttpRequest) -> HttpResponse:
    form = SpeedForm(request.POST)
    if not form.is_valid():
        return _page(request, form, status=400)
    try:
        clock.set_speed(form.cleaned_data["speed"])
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        pace.review()
        operator_log.record(request, f"Set the speed to {form.cleaned_data['speed'] or 'max'}.")
    return redirect("operator:index")


@require_POST
@operator_only
def skip(request: HttpRequest) -> HttpResponse:
    operator = cast(User, request.user)
    form = SkipForm(operator, request.POST)
    try:
        if not form.is_valid():
            raise Refusal(next(iter(form.errors.values()))[0])
        skipping.begin(operator, form.cleaned_data["goal"], form.cleaned_data["golem"])
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        goal = Skip.Goal(form.cleaned_data["goal"]).label
        operator_log.record(request, f"Skipped to the next {goal}.", form.cleaned_data["golem"])
    return redirect("operator:index")


@require_POST
@operator_only
def stop_skipping(request: HttpRequest) -> HttpResponse:
    if skipping.under_way():
        skipping.stop()
        operator_log.record(request, "Stopped skipping.")
    return redirect("operator:index")


@require_safe
@operator_only
def engagement(request: HttpRequest) -> HttpResponse:
    context = {
        "signals": measuring.measure(),
        "days": measuring.WINDOW.days,
        "visits": measuring.latest_visits(),
    }
    return render(request, "operator/engagement.html", context)


def _page(request: HttpRequest, speed_form: SpeedForm, status: int = 200) -> HttpResponse:
    operator = cast(User, request.user)
    # In this order, so that a skip which ends between the two is shown as one or the other.
    under_way = skipping.under_way()
    last = operator.skips.select_related("found", "golem").order_by("pk").last()
    house = House.objects.first()
    context = {
        "speeds": SPEEDS,
        "speed": str(clock.read().speed_setting),
        "speed_form": speed_form,
        "skip_form": SkipForm(operator, initial={"golem": last and last.golem_id}),
        "goals": Skip.Goal.choices,
        "prologue": prologue.progress(),
        "skipping": under_way,
        "last": last,
        "longest_skip": skipping.LONGEST_SKIP_DAYS,
        "residents": Golem.objects.living().residents().count(),
        "set_aside": quarantine.those_set_aside().count(),
        "residents_wanted": residents.wanted(house) if house else 0,
        **(_skip_result(operator, last) if last else {}),
    }
    return render(request, "operator/index.html", context, status=status)


def _skip_result(operator: User, skip: Skip) -> dict[str, Any]:
    if skip.found is None:
        return {}
    golem = Golem.objects.seen_by(operator).filter(pk=skip.found.golem_id).first()
    if golem is None:
        return {}
    (feed_item,) = feed_items([skip.found], owner=golem.is_owned_by(operator))
    return {"arrived_at": golem, "feed_item": feed_item}
