"""The operator's desk: the pace of the world, and how owners fare in it."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.models import User
from apps.accounts.second_factor import is_operator
from apps.common import operator_log
from apps.common.errors import Refusal
from apps.engagement.metrics import measuring
from apps.golems import quarantine
from apps.golems.models import Golem
from apps.market import clock
from apps.portal.happenings import happenings
from apps.world import prologue, residents, skipping
from apps.world.models import House, Skip

SPEEDS = {"1": "Real time", "60": "60×", "600": "600×", "3600": "3,600×", "max": "Full speed"}
GOLEMS_OFFERED = 100

View = Callable[..., HttpResponse]


def operator_only(view: View) -> View:
    @login_required
    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not is_operator(request):
            raise PermissionDenied("Only the portal's operator may open this.")
        return view(request, **arguments)

    return checked


class SpeedForm(forms.Form):
    speed = forms.CharField(
        label="Another speed",
        max_length=12,
        help_text="World seconds to each of yours.",
        widget=forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"}),
    )

    def clean_speed(self) -> int | None:
        if self.cleaned_data["speed"].lower() == "max":
            return None
        typed = re.sub(r"[xX×]$|,(?=\d{3})| ", "", self.cleaned_data["speed"])
        if not (typed.isdecimal() and 1 <= int(typed) <= clock.FASTEST_SPEED):
            raise forms.ValidationError(
                f"Write a whole number from 1 to {clock.FASTEST_SPEED:,}, or max."
            )
        return int(typed)


class SkipForm(forms.Form):
    golem = forms.ModelChoiceField(
        Golem.objects.none(),
        required=False,
        label="Whose",
        empty_label="Any Golem's",
        error_messages={"invalid_choice": "That Golem has died, or is hidden."},
    )
    goal = forms.ChoiceField(choices=Skip.Goal)

    def __init__(self, operator: User, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        living = Golem.objects.living().seen_by(operator).only("name")
        field = cast("forms.ModelChoiceField[Golem]", self.fields["golem"])
        field.queryset = living
        field.widget.choices = [
            ("", field.empty_label),
            ("Yours", _choices(living.filter(owner=operator))),
            ("Other owners'", _choices(living.exclude(owner=operator).exclude(owner=None))),
            ("Residents", _choices(living.residents())),
        ]


@require_safe
@operator_only
def desk(request: HttpRequest) -> HttpResponse:
    return _desk(request, SpeedForm())


@require_POST
@operator_only
def set_speed(request: HttpRequest) -> HttpResponse:
    form = SpeedForm(request.POST)
    if not form.is_valid():
        return _desk(request, form, status=400)
    try:
        clock.set_speed(form.cleaned_data["speed"])
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        operator_log.record(request, f"Set the speed to {form.cleaned_data['speed'] or 'max'}.")
    return redirect("operator")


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
    return redirect("operator")


@require_POST
@operator_only
def stop_skipping(request: HttpRequest) -> HttpResponse:
    if skipping.under_way():
        skipping.stop()
        operator_log.record(request, "Stopped skipping.")
    return redirect("operator")


@require_safe
@operator_only
def engagement(request: HttpRequest) -> HttpResponse:
    context = {
        "signals": measuring.measure(),
        "days": measuring.WINDOW.days,
        "visits": measuring.latest_visits(),
    }
    return render(request, "house/engagement.html", context)


def _desk(request: HttpRequest, speed_form: SpeedForm, status: int = 200) -> HttpResponse:
    operator = cast(User, request.user)
    # In this order, so that a skip which ends between the two is shown as one or the other.
    under_way = skipping.under_way()
    last = operator.skips.select_related("found", "golem").order_by("pk").last()
    house = House.objects.first()
    context = {
        "speeds": SPEEDS,
        "speed": str(clock.read().speed or "max"),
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
        **(_arrival(operator, last) if last else {}),
    }
    return render(request, "house/desk.html", context, status=status)


def _arrival(operator: User, skip: Skip) -> dict[str, Any]:
    if skip.found is None:
        return {}
    golem = Golem.objects.seen_by(operator).filter(pk=skip.found.golem_id).first()
    if golem is None:
        return {}
    (happening,) = happenings([skip.found], owner=golem.is_owned_by(operator))
    return {"arrived_at": golem, "happening": happening}


def _choices(golems: Any) -> list[tuple[int, str]]:
    return list(golems.order_by("name").values_list("pk", "name")[:GOLEMS_OFFERED])
